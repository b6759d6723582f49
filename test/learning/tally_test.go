package learning

import (
	"fmt"
	"net/http"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func (s feedbackStage) scorecard(query string) *warrenv1.GetScorecardResponse {
	var card warrenv1.GetScorecardResponse
	s.editor.Must(http.MethodGet, s.editor.Path("/scorecard"+query), nil, &card)
	return &card
}

// tallies words those of the versions, newest first, and then the draft's.
func (s feedbackStage) tallies() (lines []string) {
	card := s.scorecard("")
	for _, one := range append(card.GetVersions(), &warrenv1.VersionTally{Tally: card.GetDraft()}) {
		t := one.GetTally()
		line := fmt.Sprintf("%d: runs %d/%d, thumbs %d/%d, %d tokens for %g",
			one.GetVersion().GetNumber(), t.GetCompletedRuns(), t.GetFailedRuns(), t.GetUp(), t.GetDown(), t.GetTokens(), t.GetCost())
		for _, skill := range t.GetSkills() {
			line += fmt.Sprintf(", %s %d", skill.GetFolder(), skill.GetUses())
		}
		lines = append(lines, line)
	}
	return lines
}

// stored runs a query that counts, with the agent's id as $1.
func (s feedbackStage) stored(t require.TestingT, query string) (count int) {
	database := s.server.Database()
	defer database.Close()
	require.NoError(t, database.QueryRowContext(s.Context(), query, s.owner.ID).Scan(&count))
	return count
}

func (s feedbackStage) exec(statement string, arguments ...any) {
	_, err := s.server.Database().ExecContext(s.Context(), statement, arguments...)
	require.NoError(s, err)
}

// rollUp restarts the server, since a runner looks for chores as it starts and then seldom.
func (s feedbackStage) rollUp() {
	s.server.Stop()
	s.exec("UPDATE chores SET due_at = 0 WHERE name = 'roll up usage'")
	s.server.Restart()
	require.EventuallyWithT(s, func(t *assert.CollectT) {
		assert.Zero(t, s.stored(t, `SELECT (SELECT count(*) FROM recent_tallies WHERE agent_id = $1)
			+ (SELECT count(*) FROM model_usage WHERE agent_id = $1 AND NOT rolled_up)`))
	}, warrentest.Patience, 200*time.Millisecond)
}

// held returns a run that is waiting for its answer, of 1,000 tokens.
func (s feedbackStage) held(in *warrentest.Conversation) (runID string, hold *fake.Hold) {
	hold = fake.NewHold()
	s.model.Queue(fake.Reply{Text: []string{"Hi"}, Hold: hold, Usage: &fake.Usage{Input: 900, Output: 100}})
	runID = in.Send("Hello")
	warrentest.Await(s, "the run", hold.Reached())
	return runID, hold
}

func talliedSkill(name string) string {
	return "---\nname: " + name + "\ndescription: Helps.\n---\nHelp."
}

var tallyScenes = map[string]func(feedbackStage){
	"versions, a rollback and the draft are counted apart, and outlive what they count": func(s feedbackStage) {
		first := s.answered(s.ada)
		s.owner.Put("skills/guide/SKILL.md", talliedSkill("guide"))
		s.owner.Put("subagents/aide.md", "Help.")
		s.owner.Publish()
		s.ada.Put("skills/diary/SKILL.md", talliedSkill("diary"))
		s.say(s.ada.NewConversation(), "/guide Go", fake.Say("Hi"))
		s.say(s.ada.NewConversation(), "/diary Go", fake.Say("Hi"))
		s.say(s.ada.NewConversation(), "Delegate",
			fake.CallTool("agent_spawn", `{"agent_id":"aide","task":"Help"}`),
			fake.CallTool("load_skill_through_path", `{"skillId":"guide"}`), fake.Say("Helped"), fake.Say("Done"))
		s.say(s.ada.NewConversation(), "Hello", fake.Fail(http.StatusUnauthorized, "no"))
		s.give(s.editor, s.say(s.editor.NewConversation(), "/guide Go", fake.Say("Hi")), "down", "", false)

		s.owner.Must(http.MethodPost, s.owner.Path("/versions/1/rollback"), nil, nil)
		s.ada.Put("skills/guide/SKILL.md", talliedSkill("guide"))
		s.give(s.ada, s.say(s.ada.NewConversation(), "/guide Go", fake.Say("Hi")), "down", "", false)
		s.give(s.ada, first, "up", "", false)
		want := []string{
			"3: runs 1/0, thumbs 0/1, 1000 tokens for 1",
			"2: runs 3/1, thumbs 0/0, 6000 tokens for 6, skills/guide 2",
			"1: runs 1/0, thumbs 1/0, 1000 tokens for 1",
			"0: runs 1/0, thumbs 0/1, 1000 tokens for 1, skills/guide 1",
		}
		assert.Equal(s, want, s.tallies())
		s.ada.Must(http.MethodDelete, "/me/workspaces/"+s.ada.ID, nil, nil)
		assert.Equal(s, want, s.tallies(), "after erasure")
		s.rollUp()
		assert.Equal(s, want, s.tallies(), "after rolling up")
		s.exec("DELETE FROM versions WHERE agent_id = $1 AND number < 3", s.owner.ID)
		assert.Equal(s, want, s.tallies(), "without the versions that retention deletes")

		rest := s.scorecard("?pageToken=" + s.scorecard("?pageSize=2").GetNextPageToken()).GetVersions()
		require.Len(s, rest, 1)
		assert.EqualValues(s, 1, rest[0].GetVersion().GetNumber())
	},
	"a run counts for the version that it began on, and an ordinary turn writes no row for that": func(s feedbackStage) {
		conversation := s.ada.NewConversation()
		runID, hold := s.held(conversation)
		s.owner.Put("AGENTS.md", "Changed.")
		s.owner.Publish()
		hold.Release()
		conversation.Completed(runID)
		assert.Equal(s, []string{"2: runs 0/0, thumbs 0/0, 0 tokens for 0", "1: runs 1/0, thumbs 0/0, 1000 tokens for 1"}, s.tallies()[:2])
		assert.Zero(s, s.stored(s, "SELECT count(*) FROM recent_tallies WHERE agent_id = $1"))
	},
	"the published version lists its unused skills, and none of the draft's": func(s feedbackStage) {
		s.owner.Put("skills/idle/SKILL.md", talliedSkill("idle"))
		s.owner.Publish()
		s.owner.Put("skills/next/SKILL.md", talliedSkill("next"))
		assert.Equal(s, "2: runs 0/0, thumbs 0/0, 0 tokens for 0, skills/idle 0", s.tallies()[0])
	},
	"a run that has its revision before it is claimed counts for nothing": func(s feedbackStage) {
		conversation := s.ada.NewConversation()
		_, hold := s.held(conversation)
		s.model.Queue(fake.Say("Hi"))
		pinned := conversation.Send("Pinned")
		s.exec("UPDATE runs SET definition_revision = (SELECT published_revision FROM agents WHERE agents.id = agent_id) WHERE id = $1", pinned)
		hold.Release()
		conversation.Completed(pinned)
		assert.Equal(s, []string{"1: runs 1/0, thumbs 0/0, 1000 tokens for 1", "0: runs 0/0, thumbs 0/0, 0 tokens for 0"}, s.tallies())
	},
	"purging an agent deletes its tallies and the editors' copies": func(s feedbackStage) {
		s.give(s.ada, s.answered(s.ada), "up", "", true)
		s.owner.Must(http.MethodDelete, s.owner.Path(""), nil, nil)
		s.owner.Must(http.MethodDelete, "/bin/"+s.owner.ID, nil, nil)
		s.rollUp()
		assert.Zero(s, s.stored(s, "SELECT (SELECT count(*) FROM tallies WHERE agent_id = $1) + (SELECT count(*) FROM attached_feedback WHERE agent_id = $1)"))
	},
}
