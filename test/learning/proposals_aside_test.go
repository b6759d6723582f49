package learning

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
)

func (p proposing) theCopyStepsAsideAndBack() {
	own := p.ada.Propose("skills/report")
	review := own.For(p.owner.User)
	p.ada.Put(offeredSkill, "Add up the totals, twice.")
	p.ada.Put("set-aside", "In the way")
	review.Edit(&warrenv1.EditProposalRequest{Path: offeredScript, Drop: true})
	review.Edit(&warrenv1.EditProposalRequest{Path: "skills/report", MoveTo: "skills/sums"})
	review.Must(http.MethodPost, review.Path("/accept"), nil, nil)
	p.owner.Must(http.MethodPost, p.owner.Path("/move"), &warrenv1.MoveEntryRequest{From: "skills/sums", To: "skills/totals"}, nil)
	require.Len(p, p.ada.Entries("skills/report"), 2)

	published := p.owner.Publish()
	require.Equal(p, "Add up the totals.", p.ben.File("skills/totals/SKILL.md"))
	p.lacks(p.ada, offeredSkill)
	p.lacks(p.ada, offeredScript)
	require.Equal(p, []string{"set-aside-2/skills/report"}, own.Get().GetKeptPaths())
	require.Empty(p, review.Get().GetKeptPaths())
	p.told(p.ada, "proposal_published", own)
	require.Equal(p, "Add up the totals, twice.", p.ada.File("set-aside-2/"+offeredSkill))
	moved := p.ada.Revisions("")[0]
	require.Equal(p, "step_aside admin", moved.GetReason()+" "+moved.GetActorName())
	p.ada.NewConversation().Ask("Hello")
	require.Equal(p, 1, strings.Count(p.model.Requests()[len(p.model.Requests())-1].System, "Add up the totals"))
	var versions warrenv1.ListVersionsResponse
	p.owner.Must(http.MethodGet, p.owner.Path("/versions"), nil, &versions)
	require.Equal(p, []string{"ada"}, versions.GetVersions()[0].GetProposerNames())

	p.rollBack(published - 1)
	require.Equal(p, "Add up the totals, twice.", p.ada.File(offeredSkill))
	require.Equal(p, "#!/bin/sh\n", p.ada.File(offeredScript))
	p.lacks(p.ada, "set-aside-2/"+offeredSkill)
	p.rollBack(published)
	p.lacks(p.ada, offeredSkill)

	p.ada.Put(offeredScript, "A new one")
	p.rollBack(published - 1)
	require.Equal(p, "A new one", p.ada.File(offeredScript))
	require.Equal(p, "#!/bin/sh\n", p.ada.File("set-aside-3/"+offeredScript))
}

func (p proposing) whatIsNotPublishedStays() {
	p.ada.Put("knowledge/dropped.md", "Dropped")
	p.ada.Put("subagents/deleted.md", "Deleted")
	review := p.ada.Propose(offeredSkill, offeredScript, "knowledge/dropped.md", "subagents/deleted.md").For(p.owner.User)
	review.Edit(&warrenv1.EditProposalRequest{Path: "knowledge/dropped.md", Drop: true})
	review.Accept()
	p.owner.Must(http.MethodDelete, p.owner.Path("/files/subagents/deleted.md"), nil, nil)
	p.owner.Publish()
	p.lacks(p.ada, offeredSkill)
	require.Equal(p, "Dropped Deleted", p.ada.File("knowledge/dropped.md")+" "+p.ada.File("subagents/deleted.md"))
}

// undo takes back the draft's latest revision.
func (p proposing) undo() {
	p.owner.Must(http.MethodPost, p.owner.Path("/revisions/"+p.owner.Revisions("")[0].GetId()+"/revert"), nil, nil)
}

// whatWasTakenOutStays publishes other files under the names that were accepted.
func (p proposing) whatWasTakenOutStays() {
	for path, takeOut := range map[string]func(path string){
		"knowledge/undone.md": func(string) { p.undo() },
		"knowledge/merged.md": func(path string) {
			accepted := p.owner.Revisions(path)[0].GetId()
			p.owner.Put(path, "A title\n"+p.owner.File(path))
			p.owner.Must(http.MethodPost, p.owner.Path("/revisions/"+accepted+"/revert"), nil, nil)
		},
		"knowledge/deleted.md": func(path string) {
			p.owner.Must(http.MethodDelete, p.owner.Path("/files/"+path), nil, nil)
			p.owner.Put(path, "Another")
		},
		"knowledge/replaced.md": func(path string) {
			p.ben.Put(path, "Ben's")
			p.ben.Propose(path).For(p.owner.User).Accept()
		},
	} {
		p.owner.Put(path, "In both\nThe draft's own")
		p.ada.Put(path, "In both\nAda's")
		own := p.ada.Propose(path)
		own.For(p.owner.User).Accept()
		takeOut(path)
		p.owner.Put(path, p.owner.File(path)+", edited")
		p.owner.Publish()
		require.False(p, own.Get().GetAside(), path)
		require.Zero(p, own.Get().GetProposal().GetVersion(), path)
		require.Contains(p, fmt.Sprint(p.ada.Unzip("/me/export?agentId="+p.ada.ID)), "personal/"+path+":In both\nAda's")
	}
}

func (p proposing) whatWasPutBackCounts() {
	own := p.ada.Propose("skills/report")
	own.For(p.owner.User).Accept()
	p.owner.Put(offeredSkill, "Edited")
	p.owner.Must(http.MethodDelete, p.owner.Path("/files/"+offeredSkill), nil, nil)
	p.undo()
	p.model.Queue(lessonCall("write_file", "path", offeredSkill, "content", "Learned"))
	p.owner.NewConversation().Ask("Learn")
	p.owner.Must(http.MethodPost, lessonPath(p.owner, 0, "undo"), nil, nil)
	for _, move := range [][2]string{{"skills/report", "skills/sums"}, {"skills/sums", "skills/report"}} {
		p.owner.Must(http.MethodPost, p.owner.Path("/move"), &warrenv1.MoveEntryRequest{From: move[0], To: move[1]}, nil)
		p.owner.Put(move[1]+"/SKILL.md", "Edited in "+move[1])
		p.owner.Publish()
		require.True(p, own.Get().GetAside(), move[1])
	}
}

// aNameIsNotEnough has the editors give one file the name of another that they left out.
func (p proposing) aNameIsNotEnough() {
	p.ada.Put("knowledge/dropped.md", "Dropped")
	p.ada.Put("knowledge/taken.md", "Taken")
	review := p.ada.Propose("knowledge/dropped.md", "knowledge/taken.md").For(p.owner.User)
	review.Edit(&warrenv1.EditProposalRequest{Path: "knowledge/dropped.md", Drop: true})
	review.Edit(&warrenv1.EditProposalRequest{Path: "knowledge/taken.md", MoveTo: "knowledge/dropped.md"})
	review.Accept()
	p.owner.Publish()
	p.lacks(p.ada, "knowledge/taken.md")
	require.Contains(p, fmt.Sprint(p.ada.Unzip("/me/export?agentId="+p.ada.ID)), "personal/knowledge/dropped.md:Dropped")
}

// historyMayExpire leaves no revision that tells how the skill came by its name.
func (p proposing) historyMayExpire() {
	own := p.ada.Propose("skills/report")
	own.For(p.owner.User).Accept()
	p.owner.Must(http.MethodPost, p.owner.Path("/move"), &warrenv1.MoveEntryRequest{From: "skills/report", To: "skills/sums"}, nil)
	p.owner.Put("skills/sums/SKILL.md", "Edited")
	p.owner.Must(http.MethodPatch, "/settings", &warrenv1.UpdateSettingsRequest{HistoryDays: new(int32(30))}, nil)
	p.applyRetention("UPDATE revisions SET created_at = number WHERE tree_id = $1", func() bool { return len(p.owner.Revisions("")) == 0 })
	p.owner.Publish()
	require.True(p, own.Get().GetAside())
}

func (p proposing) aPublishedLessonIsNotUndone() {
	p.model.Queue(lessonCall("write_file", "path", "skills/learned/SKILL.md", "content", "Count twice."))
	p.ada.NewConversation().Ask("Learn")
	p.ada.Propose("skills/learned").For(p.owner.User).Accept()
	published := p.owner.Publish()
	require.Equal(p, "lesson_published", p.ada.Refused(http.StatusConflict, http.MethodPost, lessonPath(p.ada, 0, "undo"), "").Reason)

	p.rollBack(published - 1)
	p.ada.Must(http.MethodPost, lessonPath(p.ada, 0, "undo"), nil, nil)
	p.lacks(p.ada, "skills/learned/SKILL.md")
}
