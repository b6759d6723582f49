package learning

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestTheLearnerDropsALessonThatWasUndone(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	model.Respond(func(request fake.Request) fake.Reply {
		switch {
		case !strings.HasPrefix(request.System, "You keep an assistant's memory"):
			return fake.Say("NONE")
		case strings.Contains(request.Last().Text, "<refused>\n- Has a cat\n"):
			return fake.Say("1: Has a cat\n1: Has a dog")
		}
		return fake.Say("1: Has a cat\nWHY: You spoke of your pet.")
	})
	agent := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--learn-after=50ms"}}).Admin().NewAgent("")
	tell := func() {
		conversation := agent.NewConversation()
		conversation.Send("My pets")
		watcher := conversation.Watch(0)
		watcher.Until(func() bool {
			return len(watcher.Events) > 0 && watcher.Events[len(watcher.Events)-1].GetLearned() != nil
		})
		require.Equal(t, conversation.ID, lessonsOf(agent)[0].GetConversationId())
	}

	tell()
	require.Equal(t, "You spoke of your pet.", lessonsOf(agent)[0].GetReason())
	agent.Must(http.MethodPost, lessonPath(agent, 0, "undo"), nil, nil)
	tell()
	require.Equal(t, []string{"Has a dog"}, lessonsOf(agent)[0].GetRemembered())
}
