package learning

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// feedbackStage has one agent as its owner, an editor and a user with `run` see it.
type feedbackStage struct {
	*testing.T
	server             *warrentest.Server
	model              *fake.Server
	owner, editor, ada *warrentest.Agent
}

// The scenes run one after another, and share a server and its users.
func TestFeedbackAndTallies(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		owner, editor, ada := server.Member("owner"), server.Member("editor"), server.Member("ada")
		server.Admin().Must(http.MethodPut, "/models/flag/terms", &warrenv1.ModelTerms{InputPrice: 1000, OutputPrice: 1000}, nil)
		for _, scenes := range []map[string]func(feedbackStage){feedbackScenes, tallyScenes} {
			for name, scene := range scenes {
				t.Run(name, func(t *testing.T) {
					agent := owner.Via(t, server.URL).NewAgent("")
					scene(feedbackStage{
						T: t, server: server, model: model,
						owner: agent, editor: agent.Share(editor.Via(t, server.URL), "edit"), ada: agent.Share(ada.Via(t, server.URL), "run"),
					})
				})
			}
		}
	})
}

// say runs a message to its end. Each of the model's replies takes 1,000 tokens, which cost 1.
func (s feedbackStage) say(in *warrentest.Conversation, text string, replies ...fake.Reply) (runID string) {
	for _, reply := range replies {
		reply.Usage = &fake.Usage{Input: 900, Output: 100}
		s.model.Queue(reply)
	}
	runID = in.Send(text)
	in.Ended(runID)
	return runID
}

func (s feedbackStage) answered(as *warrentest.Agent) (runID string) {
	return s.say(as.NewConversation(), "Hello", fake.Say("Hi"))
}

func (s feedbackStage) give(as *warrentest.Agent, runID, rating, correction string, attach bool) {
	as.Must(http.MethodPut, "/runs/"+runID+"/feedback", &warrenv1.GiveFeedbackRequest{Rating: rating, Correction: correction, Attach: attach}, nil)
}

func (s feedbackStage) attached(resolved bool) []*warrenv1.AttachedFeedback {
	var listed warrenv1.ListAttachedFeedbackResponse
	s.editor.Must(http.MethodGet, s.editor.Path(fmt.Sprint("/feedback?resolved=", resolved)), nil, &listed)
	return listed.GetFeedback()
}

// thumbs returns the latest version's, up and then down.
func (s feedbackStage) thumbs() []int64 {
	latest := s.scorecard("").GetVersions()[0].GetTally()
	return []int64{latest.GetUp(), latest.GetDown()}
}

func (s feedbackStage) noticesOf(as *warrentest.Agent) (kinds []string) {
	var listed warrenv1.ListNoticesResponse
	as.Must(http.MethodGet, "/me/notices", nil, &listed)
	for _, notice := range listed.GetNotices() {
		if notice.GetAgentId() == as.ID {
			kinds = append(kinds, notice.GetKind())
		}
	}
	return kinds
}

var feedbackScenes = map[string]func(feedbackStage){
	"editors get only the count, which follows every change": func(s feedbackStage) {
		conversation := s.ada.NewConversation()
		runID := s.say(conversation, "Hello", fake.Say("Hi"))
		s.give(s.ada, runID, "up", "", false)
		assert.Equal(s, []int64{1, 0}, s.thumbs())
		var clicks sync.WaitGroup
		for i := range 6 {
			clicks.Go(func() {
				request := &warrenv1.GiveFeedbackRequest{Rating: []string{"up", "down"}[i%2]}
				assert.NoError(s, s.ada.Call(s.Context(), http.MethodPut, "/runs/"+runID+"/feedback", request, nil))
			})
		}
		clicks.Wait()
		s.give(s.ada, runID, "down", " Be polite\n", false)
		assert.Equal(s, []int64{0, 1}, s.thumbs())
		assert.Empty(s, s.attached(false))
		assert.Empty(s, s.noticesOf(s.owner))

		var own warrenv1.ListFeedbackResponse
		s.ada.Must(http.MethodGet, conversation.Path("/feedback"), nil, &own)
		require.Len(s, own.GetFeedback(), 1)
		assert.Equal(s, "Be polite", own.GetFeedback()[0].GetCorrection())
		assert.Contains(s, fmt.Sprint(s.ada.Unzip("/me/export?agentId="+s.ada.ID)), `"correction": "Be polite"`)

		s.owner.Unshare(s.ada.User)
		for range 2 {
			s.ada.Must(http.MethodDelete, "/runs/"+runID+"/feedback", nil, nil)
			assert.Equal(s, []int64{0, 0}, s.thumbs())
		}
	},
	"what is attached is what was shown, and has no other turn, tool or file": func(s feedbackStage) {
		s.ada.Put("PRIVATE.md", "PRIVATE")
		conversation := s.ada.NewConversation()
		s.say(conversation, "PRIVATE before", fake.Say("PRIVATE"))
		reading := fake.CallTool("read_file", `{"path":"PRIVATE.md"}`)
		reading.Text = []string{"Reading PRIVATE.md"}
		runID := s.say(conversation, "How long?", reading, fake.Reply{Reasoning: []string{"PRIVATE"}, Text: []string{"90 days"}})
		s.say(conversation, "PRIVATE after", fake.Say("PRIVATE"))

		var shown warrenv1.Exchange
		s.ada.Must(http.MethodGet, "/runs/"+runID+"/exchange", nil, &shown)
		assert.Equal(s, []string{"ada", "How long?", "90 days"}, []string{shown.GetAuthorName(), shown.GetMessage(), shown.GetAnswer()})
		s.give(s.ada, runID, "down", "30 days", true)
		got := s.attached(false)
		require.Len(s, got, 1)
		assert.Equal(s, shown.String(), got[0].GetExchange().String())
		assert.Equal(s, []any{int32(1), "down", "30 days"}, []any{got[0].GetVersion(), got[0].GetRating(), got[0].GetCorrection()})
		assert.NotRegexp(s, "PRIVATE|"+runID+"|"+conversation.ID, got[0].String())
		for _, editor := range []*warrentest.Agent{s.owner, s.editor} {
			assert.Equal(s, []string{"feedback_attached"}, s.noticesOf(editor))
		}
		assert.Empty(s, s.noticesOf(s.ada))

		s.ada.Refused(http.StatusNotFound, http.MethodPatch, s.ada.NewAgent("").Path("/feedback/"+got[0].GetId()), `{"resolved":true}`)
		s.owner.Must(http.MethodPatch, s.owner.Path("/feedback/"+got[0].GetId()), &warrenv1.ResolveFeedbackRequest{Resolved: true}, nil)
		s.give(s.ada, runID, "down", "30 days", true)
		assert.Empty(s, s.attached(false), "sending the same again reopens nothing")
		assert.Len(s, s.attached(true), 1)
		s.give(s.ada, runID, "down", "PRIVATE", false)
		assert.Empty(s, append(s.attached(false), s.attached(true)...))
	},
	"a copy goes with its feedback or its conversation, and only withdrawing lowers the count": func(s feedbackStage) {
		conversation := s.ada.NewConversation()
		withdrawn, deleted, erased := s.answered(s.ada), s.say(conversation, "Hello", fake.Say("Hi")), s.answered(s.ada)
		for _, runID := range []string{withdrawn, deleted, erased} {
			s.give(s.ada, runID, "down", "No", true)
		}
		for i, path := range []string{"/runs/" + withdrawn + "/feedback", conversation.Path(""), "/me/workspaces/" + s.ada.ID} {
			s.ada.Must(http.MethodDelete, path, nil, nil)
			assert.Len(s, s.attached(false), 2-i, path)
			assert.Equal(s, []int64{0, 2}, s.thumbs(), path)
		}
	},
	"bad feedback is refused, and odd text is kept as it is shown": func(s feedbackStage) {
		runID := s.say(s.ada.NewConversation(), "a\x00"+strings.Repeat("长", 20_000), fake.Say("Hi"))
		s.give(s.ada, runID, "up", "", true)
		path := "/runs/" + runID + "/feedback"
		assert.Contains(s, s.ada.Refused(http.StatusBadRequest, http.MethodPut, path, `{"rating":"good"}`).Message, "up or down")
		long := `{"rating":"down","correction":"` + strings.Repeat("a", 4001) + `"}`
		assert.Contains(s, s.ada.Refused(http.StatusBadRequest, http.MethodPut, path, long).Message, "4000")
		assert.Equal(s, "a"+strings.Repeat("长", 19_998)+"…", s.attached(false)[0].GetExchange().GetMessage())

		failed := s.say(s.ada.NewConversation(), "Hello", fake.Fail(http.StatusUnauthorized, "no"))
		s.ada.Refused(http.StatusConflict, http.MethodPut, "/runs/"+failed+"/feedback", `{"rating":"down"}`)
	},
}
