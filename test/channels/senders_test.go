package channels

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
)

var senderScenarios = []scenario{
	{name: "members are admitted, and outsiders only with anyone", needs: []feature{members}, run: func(t *testing.T, c trial) {
		outsider := c.inCompany("eve", "#outside")
		outsider.outsider = true
		require.Equal(t, "Re #outside", c.reply(outsider))
		c.config.Guests = "members"
		c.resave()
		require.Contains(t, c.reply(outsider), "linked their Warren account")
		c.quietIn(c.inCompany("ada", ""))
		c.quietIn(c.alone(""))
	}},
	{name: "a sender links, and a code that others can read is of no use to them", run: func(t *testing.T, c trial) {
		c.config.Guests = "nobody"
		c.resave()
		require.Contains(t, c.reply(c.alone("#hello")), "linked their Warren account")
		wish := &warrenv1.CreateLinkCodeRequest{SenderName: "@Ada"}
		command := c.codeFor(c.agent.User, wish).GetMessage()
		switch {
		case !c.has(directChats):
			c.agent.Refused(http.StatusBadRequest, http.MethodPost, "/me/channels/"+c.id+"/code", `{}`)
			c.agent.Refused(http.StatusBadRequest, http.MethodPost, "/me/channels/"+c.id+"/code", `{"senderName":"ada","ownWorkspace":true}`)
			require.Contains(t, c.reply(c.inCompany("eve", command)), "another channel or sender")
		case c.has(rooms):
			require.Contains(t, c.reply(c.inCompany("eve", command)), "others can read that code")
			require.Contains(t, c.reply(message{sender: "eve", text: command}), "wrong, used")
			command = c.codeFor(c.agent.User, wish).GetMessage()
		}
		require.Contains(t, c.reply(c.alone(command)), "now linked")
		c.quietIn(c.inCompany("ada", ""))
		require.Contains(t, c.reply(c.inCompany("eve", "#hello")), "linked their Warren account")
	}},
	{name: "an approval is asked for and given in the chat", run: func(t *testing.T, c trial) {
		card := c.reply(c.inCompany("ada", c.model.script(protectedWrite)))
		command := approval.FindStringSubmatch(card)
		require.NotNil(t, command, card)
		require.Contains(t, c.reply(c.inCompany("ada", command[0])), "Created .env")
	}},
}
