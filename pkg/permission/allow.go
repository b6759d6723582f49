package permission

import (
	"slices"
	"strings"
)

// need is one thing that a call does. A call is allowed when each of its needs is.
type need struct {
	kind    needKind
	path    string
	command command
	target  target
}

type needKind int

const (
	// needWhole is met only by what allows the call as a whole.
	needWhole needKind = iota
	needCommand
	needRead
	needWrite
	needTarget
)

func (r *request) needs() []need {
	var needs []need
	if r.script == nil && len(r.targets) > 0 {
		for _, t := range r.targets {
			needs = append(needs, need{kind: needTarget, target: t})
		}
		return needs
	}
	if r.script != nil {
		for _, c := range r.script.commands {
			if !c.incidental {
				needs = append(needs, need{kind: needCommand, command: c})
			}
		}
		if r.script.opaque || len(needs) == 0 {
			needs = append(needs, need{kind: needWhole})
		}
	}
	for _, path := range r.writes {
		needs = append(needs, need{kind: needWrite, path: path})
	}
	for _, path := range r.reads {
		needs = append(needs, need{kind: needRead, path: path})
	}
	if len(needs) == 0 || r.class() == ClassWrite && len(r.writes) == 0 {
		return []need{{kind: needWhole}}
	}
	return needs
}

func (n need) detail() string {
	switch n.kind {
	case needCommand:
		return n.command.String()
	case needTarget:
		return n.target.origin()
	default:
		return n.path
	}
}

// allowsWhole reports whether an allow rule covers the call, whatever its needs.
func (r Rule) allowsWhole(call *request) bool {
	switch {
	case !r.names(call.Tool):
		return r.Tool == call.class() && r.Pattern == ""
	case call.coversEveryCall(r.Pattern):
		return true
	case call.script != nil:
		// FOO=1 make is a command, even if the call has an argument named FOO.
		name, _, _ := strings.Cut(r.Pattern, "=")
		return r.subject("command") == call.line() ||
			name != "command" && privateName.MatchString(name) && !strings.Contains(r.Pattern, " ") && call.arguments.allFit(r.Pattern)
	case call.Tool == webFetch && r.subject("url") != r.Pattern, len(call.reads)+len(call.writes) > 0 && r.subject("path") != r.Pattern:
		return false
	default:
		return call.arguments.allFit(r.Pattern)
	}
}

// allowance returns the test of which of a call's needs an allow rule meets.
func (r Rule) allowance(call *request) func(need) bool {
	if r.allowsWhole(call) {
		return func(need) bool { return true }
	}
	named, shell := r.names(call.Tool), call.script != nil
	var pattern commandPattern
	var simple bool
	if named && shell {
		pattern, simple = parseCommandPattern(r.subject("command"))
	}
	// A redirection is judged as the file tool's call that it amounts to.
	writes := shell && (r.Tool == ClassWrite || r.names(writeFile)) || !shell && (named || r.Tool == ClassWrite && call.class() == ClassWrite)
	reads := shell && (r.Tool == ClassRead || r.names(readFile)) || !shell && (writes || r.Tool == ClassRead && call.inside())
	return func(n need) bool {
		switch n.kind {
		case needCommand:
			return simple && pattern.allows(n.command)
		case needWrite:
			return writes && (r.Pattern == "" || pathAllowed(r.subject("path"), n.path, false))
		case needRead:
			return reads && (r.Pattern == "" || pathAllowed(r.subject("path"), n.path, call.readsFolders()))
		case needTarget:
			return (named || r.Tool == ClassNetwork && call.Tool == webFetch) && hostAllowed(r.subject("url"), n.target)
		default:
			return false
		}
	}
}

func (r *request) readsFolders() bool { return r.script == nil && r.readOnly() && r.Tool != readFile }

// unmet returns the needs that neither a rule nor the mode meets, and the first rule that met any.
func (p Policy) unmet(call *request) (needs []need, first *Rule) {
	needs = call.needs()
	for _, rule := range p.Rules {
		if rule.Behavior != Allow || rule.personal() && p.locked() || len(needs) == 0 {
			continue
		}
		before := len(needs)
		if needs = slices.DeleteFunc(needs, rule.allowance(call)); first == nil && len(needs) < before {
			first = &rule
		}
	}
	return slices.DeleteFunc(needs, func(n need) bool {
		edit := call.class() == ClassWrite || call.script != nil && n.kind == needWrite
		return every(p.modes(), func(m Mode) bool { return m.allows(edit) })
	}), first
}

// allows is the last step. Only what is read-only gets that far under Explore.
func (m Mode) allows(edit bool) bool { return m == Bypass || m == Explore || m == AcceptEdits && edit }

// locked reports whether the author has left the caller no say in what is allowed.
func (p Policy) locked() bool { return p.Mode == DontAsk && !p.Editor }
