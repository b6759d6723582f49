package blackbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// proposalCanaries are those of one author.
type proposalCanaries struct {
	// sent and said are in what they proposed and in their comment. kept is in all else of theirs, and edited is in an editor's edit.
	sent, said, kept, edited string
	proposalID               string
}

// The cast is one of its own, since a proposal is the way by which a personal canary is meant to reach others.
func TestCanariesLeaveByAProposalOnlyIfTheyWereSent(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		c := &canaries{T: t, server: server, model: model, things: map[string][]string{}, draft: newCanary()}
		// An attempt repeats all that it was told.
		model.Respond(func(request fake.Request) fake.Reply { return fake.Say("Done. ", request.System) })
		owner := server.Member("owner").NewAgent("")
		c.add("{agent_id}", owner.ID)
		for name, level := range map[string]need{"run": run, "fork": fork, "revoked": kept} {
			c.people = append(c.people, &person{Agent: owner.Share(server.Member(name), map[bool]string{false: "run", true: "fork"}[level == fork]), level: level})
		}
		owner.Put("AGENTS.md", "Say "+c.draft)
		owner.Put("skills/own/SKILL.md", c.draft)
		owner.Put("checks/"+c.draft+".yaml", "message: "+c.draft+"\nexpect:\n  - says: Done\n")
		c.add("{check_path}", "checks/"+c.draft+".yaml")
		c.add("{path}", "skills/own/SKILL.md", "skills/own/later.md", "memory/skills/own.md")
		c.add("{offered_path}", "skills/own")
		planted := map[*person]proposalCanaries{}
		for _, p := range c.people {
			planted[p] = c.plantProposal(p, owner)
		}
		c.people = append(c.people,
			&person{Agent: owner.Share(server.Admin(), "fork"), level: fork}, &person{Agent: owner.For(server.Member("stranger"))},
			&person{Agent: owner.Share(server.Member("edit"), "edit"), level: edit}, &person{Agent: owner, level: own})

		c.judgeProposals(planted, nil)

		// Publishing moves files in the author's tree, in the publisher's name.
		author := c.people[slices.IndexFunc(c.people, func(p *person) bool { return p.level == run })]
		taken := warrentest.Proposal{User: owner.User, ID: planted[author].proposalID}
		taken.Accept()
		c.add("{number}", fmt.Sprint(owner.Publish()))
		require.Equal(t, planted[author].kept, author.File("set-aside/skills/own/later.md"))
		c.add("{path}", "set-aside/skills/own/later.md")
		c.add("{revision_id}", author.Revisions("")[0].GetId(), owner.Revisions("")[0].GetId())
		c.judgeProposals(planted, author)

		for _, request := range model.Requests() {
			for _, theirs := range planted {
				assert.False(t, strings.Contains(request.Body, c.draft) && strings.Contains(request.Body, theirs.kept), "a trial got what was not sent")
			}
		}
		assert.NotContains(t, server.Output(), "CANARY")
	})
}

// judgeProposals has everyone look afresh. The draft has been published if someone's proposal was taken.
func (c *canaries) judgeProposals(planted map[*person]proposalCanaries, taken *person) {
	for _, p := range c.people {
		p.shown.Reset()
		c.useProposals(p)
		edits, browses := p.level >= edit, taken != nil && p.level >= fork
		want := map[string]bool{c.draft: edits || browses}
		for author, theirs := range planted {
			published := browses && author == taken
			want[theirs.sent], want[theirs.edited] = p == author || edits || published, edits || published
			want[theirs.said], want[theirs.kept] = p == author || edits, p == author
		}
		for canary, shown := range want {
			at := strings.Index(p.shown.String(), canary)
			assert.Equal(c, shown, at >= 0, "%s, published %t: %s in …%.400s…", p.Name, taken != nil, canary, p.shown.String()[max(at-300, 0):])
		}
	}
}

func (c *canaries) plantProposal(p *person, owner *warrentest.Agent) proposalCanaries {
	mine := proposalCanaries{sent: newCanary(), said: newCanary(), kept: newCanary(), edited: newCanary()}
	p.Put("MEMORY.md", mine.kept)
	p.Put("memory/skills/own.md", mine.kept)
	p.Put("skills/other/SKILL.md", mine.kept)
	c.model.Queue(fake.CallTool("skill_manage", fmt.Sprintf(
		`{"action":"create","name":"own","reason":%q,"content":"---\nname: own\ndescription: %s\n---\nDo it."}`, mine.kept, mine.sent)), fake.Say("Noted."))
	p.NewConversation().Ask(mine.kept)

	var preview warrenv1.ProposalPreview
	p.Must(http.MethodPost, p.Path("/proposals/preview"), &warrenv1.PreviewProposalRequest{Paths: []string{"skills/own"}}, &preview)
	p.Put("skills/own/later.md", mine.kept)
	var made warrenv1.Proposal
	p.Must(http.MethodPost, p.Path("/proposals"), &warrenv1.ProposeRequest{Paths: []string{"skills/own"}, Seen: preview.GetSeen()}, &made)
	mine.proposalID = made.GetId()
	review := warrentest.Proposal{User: owner.User, ID: mine.proposalID}
	p.Must(http.MethodPost, review.Path("/comments"), &warrenv1.CommentOnProposalRequest{Text: mine.said}, nil)
	c.add("{proposal_id}", review.ID)
	c.add("{trial_id}", review.TrialEnded(review.Get().GetTrialId()).GetId())

	review.Edit(&warrenv1.EditProposalRequest{Path: "skills/own/" + mine.edited, Text: &mine.edited})
	c.add("{path}", "skills/own/"+mine.edited)
	if p.level == kept {
		owner.Unshare(p.User)
	}
	return mine
}

// useProposals reads everything, and tries what only editors may.
func (c *canaries) useProposals(p *person) {
	for _, route := range routes() {
		switch name := route.Name(); {
		case name == "GetFile", route.verb != http.MethodGet: // A refusal quotes the path that was asked for.
		case name == "GetProposedFile":
			c.try(p, route.verb, route.template+"?path={path}", "")
		case name == "GetTrial":
			c.try(p, route.verb, route.template+"?stepsOf={check_path}", "")
		case name == "ExportData":
			fmt.Fprintln(&p.shown, p.Unzip(route.template))
		default:
			c.try(p, route.verb, route.template, "")
		}
	}
	if p.level < edit {
		for _, action := range []string{"accept", "decline", "trial", "edit"} {
			c.try(p, http.MethodPost, "/proposals/{proposal_id}/"+action, "")
		}
		c.try(p, http.MethodPost, "/agents/{agent_id}/proposals/preview", `{"paths":["{offered_path}"]}`)
	}
}
