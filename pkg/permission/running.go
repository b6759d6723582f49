package permission

import (
	"fmt"
	"slices"
	"strings"
)

// Approved returns the policy for whatever a call goes on to touch once its user
// has approved it. An ask rule that caught the call has had its answer: for every
// file if it has no pattern, and otherwise for the paths that the call names.
func (p Policy) Approved(call Call) Policy {
	r := newRequest(call)
	p.Rules = slices.DeleteFunc(slices.Clone(p.Rules), func(rule Rule) bool {
		return rule.Behavior == Ask && rule.Pattern == "" && rule.catches(r).certainty == yes
	})
	p.approvedWrites = r.writes
	p.approvedReads = slices.DeleteFunc(slices.Clone(r.reads), func(path string) bool {
		return !slices.ContainsFunc(p.Rules, func(rule Rule) bool { return rule.hides(path) })
	})
	return p
}

// JudgeWriteBack allows or denies a change that an allowed command made to a
// file. The command has run, so it is too late to ask; and whatever allowed it
// allowed its ordinary edits, so a mode that merely asks does not stop them.
func (p Policy) JudgeWriteBack(path string, shared bool) Decision {
	r := &request{Call: Call{Tool: writeFile, Shared: shared}, writes: []string{path}}
	// A subagent that was given a tool was given what that writes.
	p.Bounds = slices.Clone(p.Bounds)
	for i := range p.Bounds {
		p.Bounds[i].Only = nil
	}
	d := p.decide(r)
	answered := d.Behavior == Ask && slices.Contains(p.approvedWrites, path) && len(p.unshared(r)) == 0
	if d.Behavior == Allow || d.Reason == ReasonMode || answered {
		return Decision{Behavior: Allow, Reason: ReasonWriteBack, Risk: RiskMedium}
	}
	d.Risk, d.Detail = r.risk(d.Reason), shorten(path)
	advice := "tell the user if the task needs it"
	if d.Behavior == Ask {
		advice = "make it with write_file or edit_file, which can ask"
	}
	d.Message = fmt.Sprintf("The change was not saved because %s; %s.", d.cause(), advice)
	d.Behavior = Deny
	return d
}

// Hides reports whether searches, listings and the sandbox must leave a file
// out, because reading it is denied or needs approval.
func (p Policy) Hides(path string) bool {
	hides := func(r Rule) bool {
		return r.hides(path) && (r.Behavior != Ask || !slices.ContainsFunc(p.approvedReads, func(named string) bool {
			return strings.HasPrefix(path+"/", named+"/") && r.hides(named)
		}))
	}
	return HoldsCredentials(path) || p.keepsCheck(path) || slices.ContainsFunc(p.Rules, hides) || slices.ContainsFunc(p.withheld(), hides)
}

// Hiding returns text that is equal for two policies only if they hide the same files.
func (p Policy) Hiding() string {
	return fmt.Sprintf("%t %q %q", p.Editor, slices.DeleteFunc(slices.Concat(p.Rules, p.withheld()), func(r Rule) bool { return r.Behavior == Allow }), p.approvedReads)
}

// Restrictions is empty unless the conversation, or a subagent in it, may touch fewer files than
// its user's others. Within one conversation, it is equal for those that may touch the same.
func (p Policy) Restrictions() string {
	withheld := p.withheld()
	own := func(r Rule) bool { return (r.Source == Conversation || r.Source == Temporary) && r.Behavior != Allow }
	if len(withheld) == 0 && p.UserMode != Explore && !slices.ContainsFunc(p.Rules, own) {
		return ""
	}
	return fmt.Sprintf("%q", withheld)
}
