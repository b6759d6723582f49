package permission

import (
	"slices"
	"strings"

	"warren/pkg/vfs"
)

// isCheck reports whether a path is among the checks, which no agent may change: it could pass by rewriting them.
func isCheck(path string) bool { return strings.HasPrefix(fold(path)+"/", vfs.ChecksFolder+"/") }

// keepsCheck reports whether a path is among the checks, and the caller's agent may not read those. They
// quote other people's conversations, which it could repeat. In an attempt there are none to keep.
func (p Policy) keepsCheck(path string) bool { return !p.Editor && !p.Attempt && isCheck(path) }

// unasked answers a question in an attempt at a check. Nobody is there, and nothing can leave,
// so the answer is yes, unless a deny rule might apply or the organisation wants a say in what would really run.
func (p Policy) unasked(r *request) Decision {
	organisation := Policy{Rules: slices.DeleteFunc(slices.Clone(p.Rules), func(rule Rule) bool { return rule.Source != Organisation })}
	if denied := p.restriction(Deny, r); denied.certainty != no {
		return denied.decision(Deny)
	}
	if asked := organisation.restriction(Ask, r); asked.certainty != no && !r.Recorded {
		return asked.decision(Deny)
	}
	return Decision{Behavior: Allow, Reason: ReasonAttempt}
}
