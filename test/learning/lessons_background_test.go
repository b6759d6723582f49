package learning

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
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
		awaitLesson(conversation)
		require.Equal(t, conversation.ID, lessonsOf(agent)[0].GetConversationId())
	}

	tell()
	require.Equal(t, "You spoke of your pet.", lessonsOf(agent)[0].GetReason())
	agent.Must(http.MethodPost, lessonPath(agent, 0, "undo"), nil, nil)
	tell()
	require.Equal(t, []string{"Has a dog"}, lessonsOf(agent)[0].GetRemembered())
}

func TestASkillMadeFromAProcedureOfAnUntrustedConversationWaits(t *testing.T) {
	t.Parallel()
	model, noted := fake.Start(t), make(chan struct{}, 2)
	model.Respond(func(request fake.Request) fake.Reply {
		switch {
		case strings.HasPrefix(request.System, "You write a skill"):
			return fake.Say("Writes the report.\n\nLike so.")
		case !strings.HasPrefix(request.System, "You review"):
			return fake.Say("NONE")
		case strings.Contains(request.Last().Text, "1. Writes the report."):
			return fake.Say("AGAIN 1 report: You asked twice.")
		}
		noted <- struct{}{}
		return fake.Say("NEW: Writes the report.")
	})
	web := httptest.NewServer(http.NotFoundHandler())
	defer web.Close()
	admin := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--learn-after=50ms"}}).Admin()
	admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: web.URL, Private: true}, nil)
	admin.AddRule("organisation", "allow web_fetch")
	agent := admin.NewAgentIn("bypass")
	var work fake.Reply
	for _, path := range []string{"a", "b", "c"} {
		work.Calls = append(work.Calls, lessonCall("write_file", "path", path, "content", "x").Calls...)
	}

	model.Queue(lessonCall("web_fetch", "url", web.URL), work, fake.Say("Done."))
	agent.NewConversation().Ask("Report")
	warrentest.Await(t, "the note", noted)
	model.Queue(work, fake.Say("Done."))
	clean := agent.NewConversation()
	clean.Send("Report")
	awaitLesson(clean)

	require.Equal(t, "untrusted", lessonsOf(agent)[0].GetHeldFor())
	require.Equal(t, "You asked twice.", lessonsOf(agent)[0].GetReason())
}

func awaitLesson(conversation *warrentest.Conversation) {
	watcher := conversation.Watch(0)
	watcher.Until(func() bool {
		return len(watcher.Events) > 0 && watcher.Events[len(watcher.Events)-1].GetLearned() != nil
	})
}
