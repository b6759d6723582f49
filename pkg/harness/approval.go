package harness

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

// Limits on what a card shows, in bytes.
const (
	maxCardArguments = 128 << 10
	maxPatchedFile   = 1 << 20
	maxPatch         = 256 << 10
)

// approval is a request that has been made, with its answer once there is one.
type approval struct {
	// seq is the event that asked.
	seq    int64
	digest string
	// mayRepeat means that the user was told of an earlier unknown outcome.
	mayRepeat bool
	// versions is the request's, less the files that the run itself has changed since.
	versions map[string]string
	decided  *journal.ApprovalDecided
}

func digestOf(call model.Call) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(identityOf(call))))
}

// answerTo returns nil unless the user has answered for exactly this call.
func (s *state) answerTo(call model.Call) *approval {
	if asked := s.approvals[call.ID]; asked != nil && asked.decided != nil && asked.digest == digestOf(call) {
		return asked
	}
	return nil
}

func (s *state) undecided() bool {
	return slices.ContainsFunc(s.unanswered, func(call model.Call) bool {
		return s.approvals[call.ID] != nil && s.approvals[call.ID].decided == nil
	})
}

// ask requests approval for the next call and for all the later ones that need
// it, so that the user is interrupted once.
func (l *loop) ask(ctx context.Context, policy permission.Policy) error {
	var requests []journal.Body
	for _, call := range l.unanswered {
		if l.tasks[call.ID] != nil {
			continue
		}
		a, err := l.permit(ctx, policy, call)
		if err != nil && !isRefusal(err) {
			return err
		}
		if a.asks != nil {
			requests = append(requests, journal.Body{ApprovalRequested: a.request(ctx)})
		}
	}
	if len(requests) == 0 {
		return nil // The workspace has changed, and the call is now refused.
	}
	err := l.commit(ctx, Edit{}, requests...)
	l.parked = err == nil
	return err
}

func (a *attempt) request(ctx context.Context) *journal.ApprovalRequested {
	reach := a.invocation.Reach
	request := &journal.ApprovalRequested{
		CallID: a.call.ID, Digest: digestOf(a.call), Asked: journal.DecisionOf(a.call.Tool, *a.asks), Risk: a.asks.Risk,
		Target: permission.Redact(reach.Target), Destinations: reach.Destinations,
		Arguments: shorten(permission.Redact(a.call.Arguments), maxCardArguments),
	}
	for _, rule := range a.asks.Always {
		request.Always = append(request.Always, journal.RuleOf(rule))
	}
	trial := &rehearsal{FS: a.env.Files, versions: map[string]string{}}
	switch {
	case a.invocation.Tool.Effect == tool.Workspace:
		for _, path := range a.described.Writes {
			if file, err := a.stage.Stat(ctx, path); err == nil || fault.Is(err, fault.NotFound) {
				trial.versions[path] = file.Version
			}
		}
		a.env.Files = trial
	// A diff is stored, which the machine's credentials are not to be.
	case reach.OnHost && len(reach.Writes) == 1 && !permission.HoldsCredentials(reach.Writes[0]):
		trial.versions[reach.Writes[0]] = ""
		a.env.Rehearse = func(files vfs.FS) vfs.FS { trial.FS = files; return trial }
	default:
		return request
	}
	request.Versions, a.runTool = trial.versions, nil
	// If this fails there is no diff, as when an earlier call has yet to make the file.
	if _, err := a.run(ctx); err == nil {
		request.Patch = shorten(permission.Redact(trial.patch), maxPatch)
		request.FromDefinition = a.stage.ShowedDefinition()
	}
	return request
}

func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}

// rehearsal is a workspace in which a write only makes a diff.
type rehearsal struct {
	vfs.FS
	patch string
	// versions is brought up to what the diff is from.
	versions map[string]string
}

func (r *rehearsal) Write(ctx context.Context, path, _ string, content io.Reader) error {
	var before []byte
	file, err := r.Stat(ctx, path)
	if err == nil && file.Size <= maxPatchedFile {
		before, err = file.ReadAll(ctx)
	}
	if err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	if _, named := r.versions[file.Path]; named {
		r.versions[file.Path] = file.Version
	}
	after, err := io.ReadAll(io.LimitReader(content, maxPatchedFile+1))
	if max(file.Size, int64(len(after))) <= maxPatchedFile && vfs.BinaryType(before) == "" {
		r.patch += udiff.Unified("a/"+path, "b/"+path, strings.ToValidUTF8(string(before), "\uFFFD"), string(after))
	}
	return err
}
