package permission

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// request is a call, taken apart once for all the rules that look at it.
type request struct {
	Call
	arguments arguments
	// script is nil unless the call runs a shell line.
	script *script
	// reads and writes include the script's redirections.
	reads, writes []string
	targets       []target
}

func newRequest(call Call) *request {
	r := &request{Call: call, arguments: parseArguments(call.Arguments), reads: call.Reads, writes: call.Writes}
	if call.Tool == execute || call.Command != "" {
		r.script = readScript(call.Command, call.Directory)
		// On a real machine, any name may be a link to anywhere, and `make` is another program in another directory.
		r.script.opaque = r.script.opaque || call.OnHost && (r.script.opensFiles || call.Directory != "")
		r.reads, r.writes = slices.Concat(r.reads, r.script.reads), slices.Concat(r.writes, r.script.writes)
	}
	if call.Tool == webFetch {
		for _, address := range r.arguments["url"] {
			r.targets = append(r.targets, parseURL(strings.TrimSpace(address)))
		}
	}
	for _, destination := range call.Destinations {
		origin := parseOrigin(destination)
		if !slices.ContainsFunc(r.targets, func(t target) bool { return t.origin() == origin.origin() }) {
			r.targets = append(r.targets, origin)
		}
	}
	return r
}

// line is what a rule has to say to allow the command as a whole.
func (r *request) line() string {
	// To a shell, any other space is part of a word.
	line := strings.Trim(r.Command, " \t\n")
	if !r.OnHost || r.Directory == "" {
		return line
	}
	directory, _ := syntax.Quote(r.Directory, syntax.LangBash) // Only a zero byte fails, and no directory has one.
	return "cd " + directory + " && " + line
}

func (r *request) readOnly() bool { return r.ReadOnly && len(r.writes) == 0 }
func (r *request) inside() bool   { return !r.Outside && r.script == nil && len(r.targets) == 0 }

// class returns ClassRead or ClassWrite for a call that stays in the workspace, and otherwise "".
func (r *request) class() string {
	switch {
	case !r.inside():
		return ""
	case r.readOnly():
		return ClassRead
	default:
		return ClassWrite
	}
}

// coversEveryCall reports whether a pattern makes no distinction. For a path, * does: it is the top folder's files.
func (r *request) coversEveryCall(pattern string) bool {
	return pattern == "" || pattern == "*" && (r.script != nil || len(r.reads)+len(r.writes) == 0)
}

var destructive = set("rm rmdir shred truncate dd mkfs chmod chown kill pkill killall sudo su doas curl wget ssh scp rsync nc")

func (r *request) risk(reason string) string {
	switch {
	case slices.Contains([]string{ReasonProtectedPath, ReasonMayRepeat, ReasonUnparsed, ReasonMayMatch}, reason):
		return RiskHigh
	case r.class() == ClassRead:
		return RiskLow
	case r.class() == ClassWrite, r.script == nil && r.readOnly():
		return RiskMedium
	case r.script == nil, len(r.targets) > 0, slices.ContainsFunc(r.script.commands, func(c command) bool {
		return len(c.words) > 0 && (!c.words[0].known() || destructive[c.words[0].program().text])
	}):
		return RiskHigh
	default:
		return RiskMedium
	}
}
