package blackbox

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func editTo(text string) *warrenv1.ReplaceRunRequest { return &warrenv1.ReplaceRunRequest{Text: &text} }

func replaceRefused(in *warrentest.Conversation, runID string) string {
	return in.Agent.Refused(http.StatusConflict, http.MethodPost, "/runs/"+runID+"/replace", "{}").Reason
}

func TestAMessageIsEditedOrItsAnswerRegenerated(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin := server.Admin()
		for _, scenario := range []func(*testing.T, *warrentest.User, *fake.Server){
			editAmidAnotherRun, editAcrossCompactions, regenerateWhatActed, findPinAndExport,
		} {
			scenario(t, admin, model)
		}
		exportConcealed(t, admin, server.Member("ada"), model)
	})
}

func editAmidAnotherRun(t *testing.T, user *warrentest.User, model *fake.Server) {
	conversation := user.NewAgent("").NewConversation()
	slow, hold := held(fake.Say("A1"), 0)
	model.Queue(slow, fake.Say("A2 mistaken"), fake.Say("A3 mistaken"), fake.Say("B2"), fake.Say("C2"), fake.Say("C3"))
	first := conversation.Send("Q1")
	warrentest.Await(t, "the answer", hold.Reached())
	second := conversation.Send("Q2 mistaken")
	require.Equal(t, "conversation_busy", replaceRefused(conversation, first))
	hold.Release()
	conversation.Completed(second)
	third := conversation.Send("Q3 mistaken")
	conversation.Completed(third)
	require.Len(t, findConversations(conversation.Agent, "mistaken"), 1)

	conversation.Agent.Refused(http.StatusBadRequest, http.MethodPost, "/runs/"+second+"/replace", `{"text":" "}`)
	edited := conversation.Replace(second, editTo("Q2"))
	message := conversation.Completed(edited).Events[0]
	require.Equal(t, []string{"Q1", "A1", "Q2"}, said(lastRequest(model)))
	require.Equal(t, "already_replaced", replaceRefused(conversation, third))
	conversation.Completed(conversation.Replace(edited, &warrenv1.ReplaceRunRequest{}))
	conversation.Ask("Q3")
	require.Equal(t, []string{"Q1", "A1", "Q2", "C2", "Q3"}, said(lastRequest(model)))

	agent := conversation.Agent
	for _, path := range []string{
		conversation.Path("/history"), conversation.Path("/prompt"), conversation.Path("/export"), conversation.Path("/export?format=jsonl"),
		agent.Path("/files/agents/" + agent.ID + "/sessions/" + conversation.ID + ".jsonl"),
	} {
		shown := bodyOf(agent.User, path)
		require.Regexp(t, `(?s)Q1.*A1.*Q2.*C2.*Q3`, shown, path)
		require.NotRegexp(t, `mistaken|\bB2\b`, shown, path)
	}
	require.Empty(t, findConversations(agent, "mistaken"))

	earlier := bodyOf(agent.User, conversation.Path(fmt.Sprint("/history?replacedBy=", message.GetSeq())))
	require.Regexp(t, `(?s)Q2 mistaken.*A2 mistaken.*Q3 mistaken.*A3 mistaken`, earlier)
	require.NotRegexp(t, `\bA1\b`, earlier)
	rejoined := conversation.Ended(second).Events[0]
	require.Equal(t, []int32{message.GetSeq(), rejoined.GetSeq()}, []int32{rejoined.GetReplacedBy(), message.GetUserMessage().GetReplacesFrom()})
}

func editAcrossCompactions(t *testing.T, user *warrentest.User, model *fake.Server) {
	conversation := user.NewAgent("").NewConversation()
	full := fake.Say(strings.Repeat("long ", 15_000))
	full.Usage = &fake.Usage{Input: 10_000_000}
	model.Queue(full, fake.Say("First gist."), fake.Say("A2"), full, fake.Say("Second gist."), fake.Say("A4"))
	var runs []string
	for _, text := range []string{"Q1", "Q2", "Q3", "Q4"} {
		runs = append(runs, conversation.Send(text))
		conversation.Completed(runs[len(runs)-1])
	}
	require.Contains(t, lastRequest(model).Body, "Second gist.")

	model.Queue(fake.Say("B3"), fake.Say("B1"))
	conversation.Completed(conversation.Replace(runs[2], editTo("Other Q3")))
	prompt := said(lastRequest(model))
	require.Regexp(t, `(?s)^[^Q]*First gist.*Q2.*A2.*Other Q3\]$`, fmt.Sprint(prompt))
	require.NotRegexp(t, "Second gist|Q4|long", fmt.Sprint(prompt))

	conversation.Completed(conversation.Replace(runs[0], editTo("Other Q1")))
	require.Equal(t, []string{"Other Q1"}, said(lastRequest(model)))
	require.Equal(t, []string{"Other Q1: Other Q1"}, findConversations(conversation.Agent, "Q1"), "the title follows")
}

func regenerateWhatActed(t *testing.T, user *warrentest.User, model *fake.Server) {
	conversation := user.NewAgentIn("bypass").NewConversation()
	delegate := fake.CallTool("agent_spawn", `{"agent_id":"payer","task":"Send the invoice"}`)
	conversation.Agent.Put("subagents/payer.md", "---\ndescription: Pays\n---\nPay.")
	model.Queue(write("a.md", "A"), delegate, fake.Say("Sent."), fake.Say("Done."), fake.Say("Nothing to add."), delegate)
	first := conversation.Send("Go")
	require.False(t, conversation.Completed(first).Results[1].GetIsError())
	require.Equal(t, "has_effects", replaceRefused(conversation, first))

	second := conversation.Replace(first, &warrenv1.ReplaceRunRequest{AcceptEffects: true})
	conversation.Completed(second)
	require.Equal(t, "A", conversation.Agent.File("a.md"))

	// The second run did nothing itself, but what the first did is still remembered.
	asked := conversation.Asked(conversation.Replace(second, &warrenv1.ReplaceRunRequest{}))
	require.Equal(t, "may_repeat", asked[0].GetAsked().GetReason())
	require.Len(t, lastRequest(model).Messages, 1)
	require.Regexp(t, `was undone.*a\.md.*agent_spawn.*invoice`, lastRequest(model).Last().Text)
}

func TestWhatWasEditedAwayIsNotLearned(t *testing.T) {
	eachStudent(t, func(t *testing.T, s *student) {
		conversation := s.Admin().NewAgent("").NewConversation()
		s.queue("", fake.Say("Noted."), fake.Say("Noted."))
		first := conversation.Send("I have a cat")
		conversation.Completed(first)
		conversation.Completed(conversation.Replace(first, editTo("I have a dog")))
		s.learned()

		// As if nothing had been learned in between.
		s.sql("UPDATE conversations SET learned_seq = 0")
		s.tell(conversation, "Thanks")
		asked := s.asked(distilling)
		require.Contains(t, asked[len(asked)-1].Last().Text, "I have a dog")
		require.NotContains(t, asked[len(asked)-1].Last().Text, "I have a cat")
	})
}
