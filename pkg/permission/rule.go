package permission

import (
	"regexp"
	"slices"
	"strings"

	"warren/pkg/fault"
)

// Source says whose a rule is.
type Source string

// The sources.
const (
	Organisation Source = "organisation"
	Agent        Source = "agent"
	User         Source = "user"
	Conversation Source = "conversation"
	Schedule     Source = "schedule"
	// Temporary is for the rules that keep a temporary conversation from learning, which nobody stores.
	Temporary Source = "temporary"
)

// The classes that a rule may name in place of a tool.
const (
	// ClassRead is the read-only calls that stay in the workspace. Its pattern is a path.
	ClassRead = "@read"
	// ClassWrite is the workspace edits. Its pattern is a path.
	ClassWrite = "@write"
	// ClassNetwork is the sending of data. Its pattern is a host.
	ClassNetwork = "@network"
)

// The tools whose patterns have a syntax of their own.
const (
	execute   = "execute"
	webFetch  = "web_fetch"
	readFile  = "read_file"
	writeFile = "write_file"
	editFile  = "edit_file"
)

var fileTools = []string{readFile, "list_files", "glob_files", "grep_files", "memory_get", writeFile, editFile}

// The limits on a rule, in characters.
const (
	MaxToolLength    = 200
	MaxPatternLength = 1000
)

// Rule gives a behavior to the calls that it matches.
type Rule struct {
	ID     string
	Source Source
	// Tool is a name, in which * stands for anything, or a class.
	Tool string
	// Pattern is name=glob for a named argument, or else a command, a path glob
	// or a host, as suits the tool. Empty matches every call.
	Pattern  string
	Behavior Behavior
}

var toolName = regexp.MustCompile(`^[\w*][\w*.:/-]*$`)

// Validate returns an Invalid fault for a rule that could not do what it seems to say.
func (r Rule) Validate() error {
	if err := fault.CheckLine("a rule's tool", r.Tool, 1, MaxToolLength); err != nil {
		return err
	}
	if err := fault.CheckLine("a rule's pattern", r.Pattern, 0, MaxPatternLength); err != nil {
		return err
	}
	switch {
	case !slices.Contains([]Source{Organisation, Agent, User, Conversation, Schedule}, r.Source):
		return invalid("%.40q is not a source of rules; use organisation, agent, user, conversation or schedule", r.Source)
	case !slices.Contains([]Behavior{Allow, Ask, Deny}, r.Behavior):
		return invalid("%.40q is not a behavior; use allow, ask or deny", r.Behavior)
	case !toolName.MatchString(r.Tool) && !slices.Contains([]string{ClassRead, ClassWrite, ClassNetwork}, r.Tool):
		return invalid("%q is not a tool; use one name, in which * stands for anything, or @read, @write or @network", r.Tool)
	case r.Pattern != strings.TrimSpace(r.Pattern):
		return invalid("a rule's pattern must not start or end with a space")
	case r.Pattern == "":
		return nil
	case r.Tool == execute:
		return checkCommandPattern(r.subject("command"), r.Behavior)
	case r.Tool == ClassNetwork, r.Tool == webFetch && !namedArgument.MatchString(r.subject("url")):
		return checkHostPattern(r.subject("url"))
	case r.Tool == ClassRead, r.Tool == ClassWrite, slices.Contains(fileTools, r.Tool):
		return checkPathPattern(r.subject("path"))
	default:
		return checkAlternatives(r.Pattern)
	}
}

func invalid(format string, args ...any) error {
	return fault.New(fault.Invalid, "invalid_rule", format, args...)
}

// subject returns the pattern without the name of the tool's main argument.
// So path=docs/** meets the normalised path, as docs/** does, and not the raw argument.
func (r Rule) subject(argument string) string {
	if rest, ok := strings.CutPrefix(r.Pattern, argument+"="); ok && rest != "" {
		return rest
	}
	return r.Pattern
}

// names reports whether the rule is on that tool. No class is.
func (r Rule) names(tool string) bool {
	switch {
	case strings.HasPrefix(r.Tool, "@"):
		return false
	case r.Behavior == Allow:
		return matches(starred(r.Tool), tool)
	default:
		return matches(starred(fold(r.Tool)), fold(tool))
	}
}

// personal reports whether the caller made the rule as a user of the agent.
func (r Rule) personal() bool {
	return r.Source == User || r.Source == Conversation || r.Source == Schedule
}
