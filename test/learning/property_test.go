package learning

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

var (
	walkSeed  = flag.Uint64("seed", 1, "the first seed of the random walks")
	walkSeeds = flag.Uint64("seeds", 4, "how many seeds to walk, from that one on")
	walkSteps = flag.Int("steps", 120, "how many steps each walk takes")
)

// TestNoChangeIsLost takes random steps. Every change writes a line that is in no other, and
// after each step every such line that was not undone must be where the model says.
func TestNoChangeIsLost(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		users := []*warrentest.User{server.Admin(), server.Member("ada"), server.Member("ben")}
		taken := map[string]int{}
		for seed := *walkSeed; seed < *walkSeed+*walkSeeds; seed++ {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				w := newWalk(t, seed, model, taken, users)
				t.Cleanup(func() {
					if t.Failed() {
						t.Logf("repeat with -seed %d -seeds 1. The steps were:\n%s", seed, strings.Join(w.log, "\n"))
					}
				})
				for range *walkSteps {
					w.step()
					w.check()
				}
			})
		}
		if t.Log(taken); *walkSeeds == 1 { // One walk, repeated to find a fault, need not come to everything.
			return
		}
		for _, kind := range append(slices.Collect(maps.Keys(walkKinds)), "step aside", "step back", "keep") {
			require.Positive(t, taken[kind], "no walk came to %q; take more steps", kind)
		}
	})
}

// lines is a set of them.
type lines map[string]bool

// walker is a user, and the model of what is theirs.
type walker struct {
	*warrentest.Agent
	// own has the lines of their changes that stand, by the path that each was written at.
	own map[string]lines
	// undoable has those changes too, oldest first.
	undoable []walkedChange
	// files is what they had in their personal tree after the last step.
	files map[string]string
}

type walkedChange struct{ path, line, undoAt string }

type walkedProposal struct {
	warrentest.Proposal
	author *walker
	// sent is the lines that were sent from path, and target is where an editor has put them.
	path, target string
	sent         lines
}

// walk has the model of the definition, in which a file is its set of lines.
type walk struct {
	*testing.T
	random *rand.Rand
	model  *fake.Server
	taken  map[string]int
	log    []string

	owner    *walker
	users    []*walker
	draft    map[string]lines
	versions []map[string]lines
	open     []*walkedProposal
	accepted []walkedAcceptance
}

type walkedAcceptance struct {
	*walkedProposal
	// revisionID is of the revision that accepted it, and replaced is what the draft had before that.
	revisionID string
	replaced   lines
}

// walkKinds each report whether they happened.
var walkKinds = map[string]func(*walk) bool{
	"edit":       func(w *walk) bool { return w.write(w.user(), false) },
	"teach":      func(w *walk) bool { return w.write(w.user(), true) },
	"remember":   (*walk).remember,
	"edit draft": (*walk).editDraft,
	"undo":       (*walk).undo,
	"propose":    (*walk).propose,
	"rename":     (*walk).rename,
	"accept":     (*walk).accept,
	"take out":   (*walk).takeOut,
	"decline":    (*walk).decline,
	"publish":    (*walk).publish,
	"roll back":  (*walk).rollBack,
}

// walkOdds has each kind as often as it is to be drawn.
var walkOdds = []string{
	"edit", "edit", "edit", "teach", "teach", "remember", "edit draft", "undo", "undo",
	"propose", "propose", "propose", "rename", "accept", "accept", "take out", "decline", "publish", "publish", "roll back",
}

// walkPaths are few, so that users and the draft collide.
var walkPaths = []string{"skills/a/SKILL.md", "skills/b/SKILL.md", "skills/c/SKILL.md", "subagents/d.md", "subagents/e.md", "knowledge/f.md", "knowledge/g.md"}

func newWalk(t *testing.T, seed uint64, model *fake.Server, taken map[string]int, users []*warrentest.User) *walk {
	w := &walk{T: t, random: rand.New(rand.NewPCG(seed, 0)), model: model, taken: taken, draft: map[string]lines{}, versions: []map[string]lines{{}}}
	w.owner = &walker{Agent: users[0].Via(t, users[0].URL).NewAgent("")}
	for i, level := range []string{"run", "fork"} {
		w.users = append(w.users, &walker{Agent: w.owner.Share(users[i+1].Via(t, users[0].URL), level), own: map[string]lines{}})
	}
	return w
}

func drawn[T any](w *walk, from []T) T { return from[w.random.IntN(len(from))] }

func (w *walk) user() *walker { return drawn(w, w.users) }

func (w *walk) published() map[string]lines { return w.versions[len(w.versions)-1] }

func (w *walk) note(words ...any) {
	w.log[len(w.log)-1] += " " + strings.TrimSpace(fmt.Sprintln(words...))
}

func (w *walk) newLine() string { return fmt.Sprintf("<line%d>", len(w.log)) }

func (w *walk) step() {
	kind := drawn(w, walkOdds)
	w.log = append(w.log, fmt.Sprint(len(w.log)+1, ". ", kind))
	if walkKinds[kind](w) {
		w.taken[kind]++
	} else {
		w.note("(did not happen)")
	}
}

// attempt makes a call that may be refused for one of some reasons.
func (w *walk) attempt(as *warrentest.User, path string, request, response proto.Message, reasons ...string) bool {
	err := as.Call(as.Context(), http.MethodPost, path, request, response)
	if refusal, refused := errors.AsType[*client.Error](err); refused && slices.Contains(reasons, refusal.Reason) {
		w.note(refusal.Reason)
		return false
	}
	require.NoError(w, err)
	return true
}

// write adds a line to a personal file, by hand or through the agent.
func (w *walk) write(u *walker, byAgent bool) bool {
	path, line := drawn(w, walkPaths), w.newLine()
	if w.note(u.Name, path, line); w.published()[path] != nil {
		return false
	}
	// At either end, so that some undos overlap later changes and some don't.
	text := drawn(w, []string{u.files[path] + line + "\n", line + "\n" + u.files[path]})
	if !byAgent {
		u.Put(path, text)
		return u.wrote(path, line, "/revisions/"+u.Revisions(path)[0].GetId()+"/revert")
	}
	w.teach(u, lessonCall("write_file", "path", path, "content", text))
	if strings.HasPrefix(path, "knowledge/") {
		return u.wrote(path, line, "/revisions/"+u.Revisions(path)[0].GetId()+"/revert")
	}
	lesson := lessonsOf(u.Agent)[0]
	if lesson.GetState() == "waiting" { // The like has been undone.
		u.Must(http.MethodPost, u.Path("/lessons/"+lesson.GetId()+"/approve"), nil, nil)
	}
	return u.wrote(path, line, "/lessons/"+lesson.GetId()+"/undo")
}

func (w *walk) remember() bool {
	u, line := w.user(), w.newLine()
	w.note(u.Name, line)
	w.teach(u, lessonCall("memory_save", "content", line))
	return u.wrote("MEMORY.md", line, "/lessons/"+lessonsOf(u.Agent)[0].GetId()+"/undo")
}

func (w *walk) teach(u *walker, call fake.Reply) {
	w.model.Queue(call, fake.Say("Done."))
	result := u.NewConversation().Ask("Learn").Results[0]
	require.False(w, result.GetIsError(), result.GetText())
}

func (u *walker) wrote(path, line, undoAt string) bool {
	u.own[path] = u.own[path].with(line)
	u.undoable = append(u.undoable, walkedChange{path, line, undoAt})
	return true
}

func (l lines) with(line string) lines {
	more := lines{line: true}
	maps.Copy(more, l)
	return more
}

func linesOf(text string) lines {
	all := lines{}
	for line := range strings.FieldsSeq(text) {
		all[line] = true
	}
	return all
}

func (w *walk) editDraft() bool {
	path, line, text := drawn(w, walkPaths), w.newLine(), ""
	if w.note(path, line); w.draft[path] != nil {
		text = w.owner.File(path)
	} else if w.random.IntN(4) > 0 { // Or the definition would soon have every name.
		return false
	}
	w.owner.Put(path, text+line+"\n")
	w.draft[path] = w.draft[path].with(line)
	return true
}

func (w *walk) undo() bool {
	u := w.user()
	if len(u.undoable) == 0 {
		return false
	}
	i := w.random.IntN(len(u.undoable))
	change := u.undoable[i]
	w.note(u.Name, change.path, change.line)
	if !w.attempt(u.User, u.Path(change.undoAt), nil, nil, "revert_conflict", "lesson_built_on", "already_undone") {
		return false
	}
	u.undoable = slices.Delete(u.undoable, i, i+1)
	delete(u.own[change.path], change.line)
	require.NotContains(w, w.personal(u)[change.path], change.line, "an undo left its line")
	return true
}

func (w *walk) propose() bool {
	u := w.user()
	paths := slices.DeleteFunc(slices.Clone(walkPaths), func(path string) bool { return u.files[path] == "" })
	if len(paths) == 0 {
		return false
	}
	path := drawn(w, paths)
	w.note(u.Name, path)
	var made warrenv1.Proposal
	if !w.attempt(u.User, u.Path("/proposals"), &warrenv1.ProposeRequest{Paths: []string{strings.TrimSuffix(path, "/SKILL.md")}}, &made, "already_proposed") {
		return false
	}
	w.open = append(w.open, &walkedProposal{warrentest.Proposal{User: w.owner.User, ID: made.GetId()}, u, path, path, linesOf(u.files[path])})
	return true
}

// onOpen acts on an open proposal, if there is one.
func (w *walk) onOpen(closes bool, act func(*walkedProposal)) bool {
	if len(w.open) == 0 {
		return false
	}
	i := w.random.IntN(len(w.open))
	w.note(w.open[i].author.Name, w.open[i].path, "as", w.open[i].target)
	if act(w.open[i]); closes {
		w.open = slices.Delete(w.open, i, i+1)
	}
	return true
}

func (w *walk) rename() bool {
	return w.onOpen(false, func(p *walkedProposal) {
		target := strings.Replace(p.path, "/", fmt.Sprintf("/%d", len(w.log)), 1)
		p.Edit(&warrenv1.EditProposalRequest{Path: p.target, MoveTo: target})
		p.target = target
	})
}

func (w *walk) decline() bool {
	return w.onOpen(true, func(p *walkedProposal) { p.Must(http.MethodPost, p.Path("/decline"), nil, nil) })
}

// accept replaces a file of the draft only after being shown each line that goes, which is as good as undoing them there.
func (w *walk) accept() bool {
	return w.onOpen(true, func(p *walkedProposal) {
		if !w.attempt(p.User, p.Path("/accept"), nil, nil, "proposal_unseen") {
			for line := range w.draft[p.target] {
				require.True(w, p.sent[line] || strings.Contains(p.Diff().GetFiles()[0].GetPatch(), "-"+line), "%s would go unseen", line)
			}
			p.Accept()
		} else {
			require.Subset(w, p.sent, w.draft[p.target], "the draft's lines went unseen")
		}
		w.accepted = append(w.accepted, walkedAcceptance{p, w.owner.Revisions(p.target)[0].GetId(), w.draft[p.target]})
		w.draft[p.target] = p.sent
	})
}

// takeOut undoes the latest accept, unless its file has changed since.
func (w *walk) takeOut() bool {
	if len(w.accepted) == 0 {
		return false
	}
	a := w.accepted[len(w.accepted)-1]
	w.note(a.author.Name, a.target)
	if w.owner.Revisions(a.target)[0].GetId() != a.revisionID ||
		!w.attempt(w.owner.User, w.owner.Path("/revisions/"+a.revisionID+"/revert"), nil, nil, "already_undone") {
		return false
	}
	if w.draft[a.target] = a.replaced; a.replaced == nil {
		delete(w.draft, a.target)
	}
	return true
}

func (w *walk) publish() bool {
	if int(w.owner.Publish()) == len(w.versions) {
		return false
	}
	w.versions = append(w.versions, maps.Clone(w.draft))
	return true
}

func (w *walk) rollBack() bool {
	i := w.random.IntN(len(w.versions))
	w.note("to version", i+1)
	var version warrenv1.Version
	if w.owner.Must(http.MethodPost, w.owner.Path(fmt.Sprintf("/versions/%d/rollback", i+1)), nil, &version); int(version.GetNumber()) == len(w.versions) {
		return false
	}
	w.versions = append(w.versions, w.versions[i])
	return true
}

// exported returns the files in one folder of a user's export.
func (w *walk) exported(u *walker, folder string) map[string]string {
	files := map[string]string{}
	for name, text := range u.Unzip("/me/export?agentId=" + u.ID) {
		if _, path, ok := strings.Cut(name, u.ID+"/"+folder+"/"); ok {
			files[path] = text
		}
	}
	return files
}

func (w *walk) personal(u *walker) map[string]string { return w.exported(u, "personal") }

func (w *walk) check() {
	draft := w.exported(w.owner, "definition")
	for path, want := range w.draft {
		require.Equal(w, want, linesOf(draft[path]), "the draft's %s", path)
	}
	if last := w.log[len(w.log)-1]; strings.Contains(last, "publish") || strings.Contains(last, "roll back") {
		for path, want := range w.published() {
			require.Equal(w, want, linesOf(w.users[1].File(path)), "the published %s", path)
		}
	}
	for _, u := range w.users {
		before := u.files
		u.files = w.personal(u)
		for path, standing := range u.own {
			for line := range standing {
				require.True(w, w.has(u, path, line), "%s has lost %s of %s, and has %q", u.Name, line, path, u.files)
			}
		}
		w.count(before, u.files)
	}
}

// has reports whether a line is where it was written, or set aside, or published where a proposal put it.
func (w *walk) has(u *walker, path, line string) bool {
	for name, text := range u.files {
		if strings.Contains(text, line) && (name == path || strings.HasPrefix(name, "set-aside") && strings.HasSuffix(name, "/"+path)) {
			return true
		}
	}
	return slices.ContainsFunc(w.accepted, func(a walkedAcceptance) bool { return w.published()[a.target][line] })
}

// count notes what a version did to a user's files.
func (w *walk) count(before, after map[string]string) {
	if strings.Contains(w.log[len(w.log)-1], "publish") || strings.Contains(w.log[len(w.log)-1], "roll back") {
		for _, path := range walkPaths {
			for kind, happened := range map[string]bool{
				"step aside": before[path] != "" && after[path] == "",
				"step back":  before[path] == "" && after[path] != "",
				"keep":       before["set-aside/"+path] == "" && after["set-aside/"+path] != "",
			} {
				if happened {
					w.taken[kind]++
				}
			}
		}
	}
}
