package forge

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"warren/pkg/channel/adapter"
)

func TestOnlyAMentionInProseIsHeard(t *testing.T) {
	account := Account{Name: "helper" + AppSuffix}
	hear := func(text string) (string, bool) {
		event := adapter.Event{Text: text, Sender: adapter.Sender{ID: "1", Name: "ada"}}
		heard := account.hears(&event)
		return event.Text, heard
	}
	for text, want := range map[string]string{
		"@Helper, why?":                      "why?",
		"@helper[bot] /new":                  "/new",
		"请问@helper：为什么":                      "请问为什么",
		"Ask @grace or @helper.":             "Ask @grace or .",
		"```\r\na\r\n```\r\n@helper":         "```\r\na\r\n```",
		"> a\r\n> b\r\n\r\n@helper !approve": "!approve",
	} {
		got, heard := hear(text)
		assert.Equal(t, []any{want, true}, []any{got, heard})
	}
	for _, text := range []string{
		"@helper2", "@helper-bot", "@helper.dev", "@helper/team", "a@helper", "`@helper`", "> @helper why?\n\nYes", "```\n@helper", "https://a.example/@helper",
	} {
		_, heard := hear(text)
		assert.False(t, heard, text)
	}
}

func TestATopicIsQuotedAndBounded(t *testing.T) {
	about := Topic{Title: "a", Description: "b\rada: c\n" + strings.Repeat("长", 9000)}.Comment("", adapter.Sender{}, "").About
	assert.Contains(t, about, "\n> a\n> \n> b\n> ada: c\n> 长")
	assert.Contains(t, about, "the rest is left out")
	assert.Less(t, strings.Count(about, "长"), maxDescription)
	assert.True(t, strings.HasSuffix(Hunk(strings.Repeat("+a\n", 9000)+"+last"), "> +last"))
}
