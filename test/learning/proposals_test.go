package learning

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

const offeredSkill, offeredScript = "skills/report/SKILL.md", "skills/report/run.sh"

// proposing is an agent that Ada may run, with a skill of her own.
type proposing struct {
	*testing.T
	server          *warrentest.Server
	model           *fake.Server
	owner, ada, ben *warrentest.Agent
}

func TestProposals(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada, ben := server.Admin(), server.Member("ada"), server.Member("ben")
		model.Respond(func(fake.Request) fake.Reply { return fake.Say("Done.") })
		for name, scene := range map[string]func(proposing){
			"what was seen is sent":            proposing.whatWasSeenIsSent,
			"what was seen is accepted":        proposing.whatWasSeenIsAccepted,
			"the copy steps aside and back":    proposing.theCopyStepsAsideAndBack,
			"what is not published stays":      proposing.whatIsNotPublishedStays,
			"what was taken out stays":         proposing.whatWasTakenOutStays,
			"what was put back counts":         proposing.whatWasPutBackCounts,
			"a name is not enough":             proposing.aNameIsNotEnough,
			"history may expire":               proposing.historyMayExpire,
			"a published lesson is not undone": proposing.aPublishedLessonIsNotUndone,
			"comments are erased":              proposing.commentsAreErased,
			"the author gets counts":           proposing.theAuthorGetsCounts,
			"untrusted content is told":        proposing.untrustedContentIsTold,
			"what is declined expires":         proposing.whatIsDeclinedExpires,
			"limits hold":                      proposing.limitsHold,
			"authors and agents leave":         proposing.authorsAndAgentsLeave,
			"a purge returns the copy":         proposing.aPurgeReturnsTheCopy,
			"accepting ends sole authorship":   proposing.acceptingEndsSoleAuthorship,
		} {
			t.Run(name, func(t *testing.T) {
				owner := admin.Via(t, server.URL).NewAgent("")
				p := proposing{t, server, model, owner, owner.Share(ada.Via(t, server.URL), "run"), owner.Share(ben.Via(t, server.URL), "fork")}
				p.ada.Put(offeredSkill, "Add up the totals.")
				p.ada.Put(offeredScript, "#!/bin/sh\n")
				scene(p)
			})
		}
	})
}

func (p proposing) lacks(agent *warrentest.Agent, path string) {
	p.Helper()
	agent.Refused(http.StatusNotFound, http.MethodGet, agent.Path("/files/"+path), "")
}

func (p proposing) told(user *warrentest.Agent, kind string, about warrentest.Proposal) {
	p.Helper()
	var page warrenv1.ListNoticesResponse
	user.Must(http.MethodGet, "/me/notices", nil, &page)
	require.Equal(p, kind+" "+about.ID, page.GetNotices()[0].GetKind()+" "+page.GetNotices()[0].GetSubjectId())
}

func (p proposing) rollBack(version int32) {
	p.owner.Must(http.MethodPost, p.owner.Path(fmt.Sprintf("/versions/%d/rollback", version)), nil, nil)
}

// applyRetention ages rows by a statement that takes the agent's id, and waits for them to be gone.
func (p proposing) applyRetention(ageing string, gone func() bool) {
	_, err := p.server.Database().ExecContext(p.Context(), ageing, p.owner.ID)
	require.NoError(p, err)
	_, err = p.server.Database().ExecContext(p.Context(), "UPDATE chores SET due_at = 0 WHERE name = 'apply retention'")
	require.NoError(p, err)
	require.Eventually(p, gone, warrentest.Patience, 50*time.Millisecond)
}

func (p proposing) sendSeen(meanwhile func(), paths ...string) warrentest.Proposal {
	var preview warrenv1.ProposalPreview
	p.ada.Must(http.MethodPost, p.ada.Path("/proposals/preview"), &warrenv1.PreviewProposalRequest{Paths: paths}, &preview)
	meanwhile()
	var made warrenv1.Proposal
	p.ada.Must(http.MethodPost, p.ada.Path("/proposals"), &warrenv1.ProposeRequest{Paths: paths, Seen: preview.GetSeen()}, &made)
	review := warrentest.Proposal{User: p.owner.User, ID: made.GetId()}
	require.Equal(p, fmt.Sprint(preview.GetFiles()), fmt.Sprint(review.Diff().GetFiles()))
	require.Equal(p, preview.GetProvenance(), review.Get().GetProposal().GetProvenance())
	return review
}

func (p proposing) whatWasSeenIsSent() {
	review := p.sendSeen(func() {
		p.ada.Put(offeredSkill, "A secret")
		p.ada.Put("skills/report/diary.md", "Another")
	}, "skills/report")
	require.Len(p, review.Diff().GetFiles(), 2)
	p.told(p.owner, "proposal_opened", review)
	p.ben.Refused(http.StatusNotFound, http.MethodGet, review.Path("/diff"), "")

	p.ada.Put("MEMORY.md", "Mine")
	for _, path := range []string{"MEMORY.md", "memory/skills/report.md", "AGENTS.md", "skills", "skills/none", "../x"} {
		require.Equal(p, "invalid_path", p.ada.Refused(http.StatusBadRequest, http.MethodPost, p.ada.Path("/proposals"), `{"paths":["`+path+`"]}`).Reason, path)
	}
	p.ada.Refused(http.StatusPreconditionFailed, http.MethodPost, p.ada.Path("/proposals"), `{"paths":["skills/report"],"seen":"1.a"}`)

	p.owner.Refused(http.StatusForbidden, http.MethodDelete, review.Path(""), "")
	p.ada.Must(http.MethodDelete, review.Path(""), nil, nil)
	p.owner.Refused(http.StatusNotFound, http.MethodPost, review.Path("/accept"), "{}")
}

func (p proposing) whatWasSeenIsAccepted() {
	p.owner.Put(offeredSkill, "The draft's own")
	own := p.ada.Propose("skills/report/")
	review, sent, editor := own.For(p.owner.User), own.Diff().String(), p.owner.Share(p.ben.User, "edit")
	require.NotContains(p, sent, "draft")
	require.Equal(p, "proposal_unseen", review.Refused(http.StatusConflict, http.MethodPost, review.Path("/accept"), "{}").Reason)
	for _, change := range []func(){
		func() { p.owner.Put(offeredSkill, "The draft's next") },
		func() {
			own.For(editor.User).Edit(&warrenv1.EditProposalRequest{Path: offeredSkill, Text: new("Edited")})
		},
	} {
		seen := review.Diff().GetSeen()
		change()
		review.Refused(http.StatusPreconditionFailed, http.MethodPost, review.Path("/accept"), `{"seen":"`+seen+`"}`)
		p.lacks(p.owner, offeredScript)
	}
	p.owner.Must(http.MethodDelete, p.owner.Path("/files/"+offeredSkill), nil, nil)
	review.Refused(http.StatusConflict, http.MethodPost, review.Path("/accept"), "{}")
	require.Equal(p, sent, own.Diff().String())
	require.False(p, own.Get().GetEdited())

	review.Accept()
	require.Equal(p, "Edited", p.owner.File(offeredSkill))
	accepted := p.owner.Revisions("")[0]
	require.Equal(p, []string{"accept", "admin", "ada"}, []string{accepted.GetReason(), accepted.GetActorName(), accepted.GetProposerName()})
	p.owner.Put(offeredSkill, "Later")
	review.Must(http.MethodPost, review.Path("/accept"), nil, nil)
	require.Equal(p, "Later", p.owner.File(offeredSkill))
	review.Refused(http.StatusConflict, http.MethodPost, review.Path("/decline"), "")
	own.Refused(http.StatusConflict, http.MethodDelete, own.Path(""), "")
}

// commentsAreErased has an editor who has nothing else with the agent.
func (p proposing) commentsAreErased() {
	editor := p.owner.Share(p.server.Member("dora"), "edit")
	own := p.ada.Propose("skills/report")
	editor.Must(http.MethodPost, own.Path("/comments"), &warrenv1.CommentOnProposalRequest{Text: "Why?"}, nil)
	p.told(p.ada, "proposal_commented", own)
	p.told(editor, "proposal_opened", own)
	own.Must(http.MethodPost, own.Path("/comments"), &warrenv1.CommentOnProposalRequest{Text: "It saves an hour."}, nil)
	require.Len(p, own.Get().GetComments(), 2)

	editor.Must(http.MethodPost, "/me/erase", &warrenv1.EraseDataRequest{Username: "dora"}, nil)
	left := own.Get().GetComments()
	require.Len(p, left, 1)
	require.Equal(p, "ada", left[0].GetAuthorName())
	var page warrenv1.ListNoticesResponse
	editor.Must(http.MethodGet, "/me/notices", nil, &page)
	require.Empty(p, page.GetNotices())
}

func (p proposing) theAuthorGetsCounts() {
	p.owner.Put("checks/zebra.yaml", "message: Zebra\nexpect:\n  - says: Done\n")
	own := p.ada.Propose("skills/report")
	review := own.For(p.owner.User)
	trialID := review.Get().GetTrialId()
	require.True(p, review.TrialEnded(trialID).GetCompared())
	require.Len(p, review.Trial(trialID, "").GetChecks(), 1)
	require.EqualValues(p, 1, own.Get().GetTrialCounts().GetPassed())
	require.NotContains(p, strings.ToLower(own.Get().String()+own.Trial(trialID, "checks/zebra.yaml").String()), "zebra")
	for _, change := range []func(){
		func() { p.owner.Put("knowledge/new.md", "New") },
		func() { review.Edit(&warrenv1.EditProposalRequest{Path: offeredSkill, Text: new("Edited")}) },
	} {
		require.False(p, review.Get().GetTrialStale())
		change()
		require.True(p, review.Get().GetTrialStale())
		require.False(p, own.Get().GetTrialStale())
		review.Must(http.MethodPost, review.Path("/trial"), nil, nil)
		review.TrialEnded(review.Get().GetTrialId())
	}
	review.Refused(http.StatusNotFound, http.MethodGet, "/trials/"+trialID, "")
}

func (p proposing) untrustedContentIsTold() {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("A page")) }))
	defer web.Close()
	p.owner.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: web.URL, Private: true}, nil)
	p.owner.AddRule("organisation", "allow web_fetch")
	p.model.Queue(lessonCall("web_fetch", "url", web.URL), lessonCall("write_file", "path", "knowledge/page.md", "content", "A page"))
	p.ada.NewConversation().Ask("Learn")
	p.ada.Must(http.MethodPost, p.ada.Path("/move"), &warrenv1.MoveEntryRequest{From: "knowledge/page.md", To: "knowledge/moved.md"}, nil)
	p.ada.Put("knowledge/moved.md", "A page, tidied")

	unseen := p.ada.Propose("knowledge/moved.md")
	require.Empty(p, unseen.For(p.owner.User).Get().GetProposal().GetProvenance())
	unseen.Must(http.MethodDelete, unseen.Path(""), nil, nil)
	require.Equal(p, "untrusted", p.sendSeen(func() {}, "knowledge/moved.md").Get().GetProposal().GetProvenance())
	require.Equal(p, "trusted", p.sendSeen(func() {}, "skills/report").Get().GetProposal().GetProvenance())
}

func (p proposing) whatIsDeclinedExpires() {
	declined, open := p.ada.Propose(offeredSkill), p.ada.Propose(offeredScript)
	p.owner.Must(http.MethodPost, declined.Path("/decline"), nil, nil)
	p.told(p.ada, "proposal_declined", declined)
	p.owner.Refused(http.StatusConflict, http.MethodPost, declined.Path("/accept"), "{}")
	p.applyRetention("UPDATE proposals SET closed_at = 1 WHERE state = 'declined' AND agent_id = $1", func() bool {
		return declined.Call(p.Context(), http.MethodGet, declined.Path(""), nil, nil) != nil
	})
	declined.Refused(http.StatusNotFound, http.MethodGet, declined.Path(""), "")
	require.Len(p, open.Diff().GetFiles(), 1)
}

func (p proposing) limitsHold() {
	refused := func(status int, path string) string {
		return p.ada.Refused(status, http.MethodPost, p.ada.Path("/proposals"), `{"paths":["`+path+`"]}`).Reason
	}
	p.ada.Put("knowledge/large.txt", strings.Repeat("a", 32<<20+1))
	require.Equal(p, "proposal_too_large", refused(http.StatusRequestEntityTooLarge, "knowledge/large.txt"))
	p.ada.Must(http.MethodDelete, p.ada.Path("/files/knowledge/large.txt"), nil, nil)
	review := p.ada.Propose("skills/report").For(p.owner.User)
	require.Equal(p, "already_proposed", refused(http.StatusConflict, offeredSkill))
	for i := range 19 {
		p.ada.Put(fmt.Sprint("knowledge/", i), "A")
		p.ada.Propose(fmt.Sprint("knowledge/", i))
	}
	require.Equal(p, "too_many_proposals", refused(http.StatusConflict, offeredScript))

	review.Refused(http.StatusBadRequest, http.MethodPost, review.Path("/edit"), `{"path":"`+offeredSkill+`","moveTo":"AGENTS.md"}`)
	review.Refused(http.StatusConflict, http.MethodPost, review.Path("/edit"), `{"path":"`+offeredSkill+`","moveTo":"`+offeredScript+`"}`)
	review.Refused(http.StatusConflict, http.MethodPost, review.Path("/edit"), `{"path":"skills/report","drop":true}`)
	p.owner.Must(http.MethodPut, "/limits", &warrenv1.SetLimitRequest{AgentId: p.owner.ID, Most: &warrenv1.Amounts{StorageBytes: 1}}, nil)
	require.Equal(p, "quota_exceeded", review.Refused(http.StatusRequestEntityTooLarge, http.MethodPost, review.Path("/accept"), "{}").Reason)
	require.Equal(p, "open", review.Get().GetProposal().GetState())
}

func (p proposing) authorsAndAgentsLeave() {
	own := p.ada.Propose("skills/report")
	own.Must(http.MethodPost, own.Path("/comments"), &warrenv1.CommentOnProposalRequest{Text: "It saves an hour."}, nil)
	p.owner.Unshare(p.ada.User)
	own.For(p.owner.User).Accept()
	p.owner.Publish()
	require.Equal(p, "Add up the totals.", p.ada.File(offeredSkill), "she has lost the agent, so her own is all that she has")
	exported := fmt.Sprint(p.ada.Unzip("/me/export?agentId=" + p.ada.ID))
	require.Contains(p, exported, "proposals/"+own.ID+"/"+offeredSkill+":Add up")
	require.Contains(p, exported, "It saves an hour.")

	cleo := p.owner.Share(p.server.Member("cleo"), "run")
	cleo.Put("knowledge/taken.md", "Taken")
	cleo.Put("knowledge/open.md", "Open")
	cleo.Propose("knowledge/taken.md").For(p.owner.User).Accept()
	open := cleo.Propose("knowledge/open.md")
	p.owner.Publish()
	p.owner.Must(http.MethodDelete, "/users/"+cleo.User.ID, nil, nil)
	p.owner.Refused(http.StatusNotFound, http.MethodGet, open.Path(""), "")
	require.Equal(p, "Taken", p.ben.File("knowledge/taken.md"))
	var left int
	query := "SELECT count(*) FROM file_versions WHERE tree_id LIKE 'pinned/%' AND blob_key LIKE $1"
	require.NoError(p, p.server.Database().QueryRowContext(p.Context(), query, "users/"+cleo.User.ID+"%").Scan(&left))
	require.Zero(p, left)
}

func (p proposing) aPurgeReturnsTheCopy() {
	own := p.ada.Propose("skills/report")
	own.For(p.owner.User).Accept()
	p.owner.Publish()
	p.owner.Must(http.MethodDelete, p.owner.Path(""), nil, nil)
	p.owner.Must(http.MethodDelete, "/bin/"+p.owner.ID, nil, nil)
	require.Equal(p, "Add up the totals.", p.ada.File(offeredSkill))
	own.Refused(http.StatusNotFound, http.MethodGet, own.Path(""), "")
}

func (p proposing) acceptingEndsSoleAuthorship() {
	soleAuthor := func() (userID string) {
		require.NoError(p, p.server.Database().QueryRowContext(p.Context(), "SELECT sole_author FROM trees WHERE id = $1", p.owner.ID).Scan(&userID))
		return userID
	}
	review := p.ada.Propose("skills/report").For(p.owner.User)
	require.Equal(p, p.owner.User.ID, soleAuthor())
	review.Accept()
	require.Empty(p, soleAuthor())
}
