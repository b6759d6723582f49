// Package permission judges tool calls before they run. It does no I/O: the
// same policy and call always give the same decision.
//
// Deny and ask rules match generously, so that another spelling does not evade
// them, and allow rules strictly, so that nothing rides along with what they
// name. What a program does once it runs is for the sandbox to limit.
package permission

import (
	"encoding/json"

	"warren/pkg/fault"
)

// Mode decides the calls that no rule decides.
type Mode string

// The modes. Any other value acts as Default.
const (
	// Default asks.
	Default Mode = "default"
	// AcceptEdits allows workspace edits and asks for the rest.
	AcceptEdits Mode = "accept_edits"
	// Explore allows what is read-only and denies the rest, whatever allow rules say.
	Explore Mode = "explore"
	// Bypass allows.
	Bypass Mode = "bypass"
	// DontAsk denies wherever Default would ask.
	DontAsk Mode = "dont_ask"
)

// ParseMode returns the mode of that name, or an Invalid fault.
func ParseMode(name string) (Mode, error) {
	switch mode := Mode(name); mode {
	case Default, AcceptEdits, Explore, Bypass, DontAsk:
		return mode, nil
	default:
		return "", fault.New(fault.Invalid, "invalid_mode", "%.40q is not a permission mode; use default, accept_edits, explore, bypass or dont_ask", name)
	}
}

// Behavior is what happens to a call.
type Behavior string

// The behaviors.
const (
	Allow Behavior = "allow"
	Ask   Behavior = "ask"
	Deny  Behavior = "deny"
)

// Policy is all that bears on one caller's use of one agent.
type Policy struct {
	// Mode is the agent's.
	Mode Mode
	// UserMode is empty, or the caller's wish, which counts only as far as it is stricter.
	UserMode Mode
	// Editor says that the caller may edit the agent.
	Editor bool
	// SoleAuthor says that nobody else has ever changed the agent's definition. Only then
	// do its mode and rules speak for the caller: whoever writes the instructions decides what they are used for.
	SoleAuthor bool
	// Unattended says that nobody is there to ask.
	Unattended bool
	// Guest says that the caller has no account, so that their word can allow nothing beyond their workspace.
	Guest bool
	// Attempt says that the caller is an attempt at a check.
	Attempt bool
	// Planning says that the agent has put itself in plan mode.
	Planning bool
	// Bounds has one for the subagent that calls, and one for each above it.
	Bounds []Bound
	// Rules may come in any order.
	Rules []Rule

	// approvedReads and approvedWrites are set by Approved.
	approvedReads, approvedWrites []string
}

// Call is a tool call, with what its tool knows about its effects.
type Call struct {
	Tool      string
	Arguments json.RawMessage
	// ReadOnly says that it changes nothing anywhere, and Outside that it acts
	// beyond the workspace. With neither, it is a workspace edit.
	ReadOnly, Outside bool
	// Reads and Writes are clean workspace paths; "" is the root. A read may be of a folder.
	Reads, Writes []string
	// Command is a Bash line. It runs in Directory, which is absolute or relative to /workspace.
	Command, Directory string
	// OnHost says that no sandbox limits it. Reads and Writes may then also be absolute.
	OnHost bool
	// Destinations are the origins, such as https://example.com:8443, to which
	// it sends data or for which it uses a credential.
	Destinations []string
	// Shared says that other people can read what it writes.
	Shared bool
	// Plans says that it belongs to plan mode, and Confirms that only the user's answer can allow it.
	Plans, Confirms bool
	// Equips says that it only chooses among the tools that the caller has.
	Equips bool
	// Recorded says that it is answered from a check's recording, and does not run.
	Recorded bool
	// MayRepeat says that the same call had an unknown outcome earlier, or was made in a run that has been replaced.
	MayRepeat bool
}

// Decision is the answer to a call.
type Decision struct {
	Behavior Behavior
	// Reason is one of the Reason constants.
	Reason string
	// Detail is the path, command or destination that decided. It is for
	// people and the model, and is never logged.
	Detail string
	// Message tells the model why it was denied and what it can do. It may quote Detail.
	Message string
	// Rule is the rule that decided, if one did.
	Rule *Rule
	// Risk is one of the Risk constants.
	Risk string
	// Always holds, with Ask, the user rules that would allow this same call
	// from now on. It is empty where no rule could.
	Always []Rule
}

// The reasons for a decision, which clients may branch on and translate.
const (
	ReasonRule          = "rule"
	ReasonMode          = "mode"
	ReasonExplore       = "explore"
	ReasonPlanning      = "planning"
	ReasonBound         = "subagent_limit"
	ReasonConfirm       = "confirm"
	ReasonProtectedPath = "protected_path"
	ReasonMayRepeat     = "may_repeat"
	ReasonUnparsed      = "unparsed_command"
	// ReasonMayMatch is a call that a deny or ask rule might match, depending
	// on something that is known only when it runs.
	ReasonMayMatch = "may_match_rule"
	ReasonConsent  = "consent"
	// ReasonShares is a Shared call that only other people's rules or mode allow.
	ReasonShares     = "shares"
	ReasonDontAsk    = "dont_ask"
	ReasonUnattended = "unattended"
	// ReasonGuest is a call beyond the workspace that only a guest's own answer or rule would allow.
	ReasonGuest = "guest"
	// ReasonChecks is a change to the agent's checks, or a look at them for someone who is no editor.
	ReasonChecks = "checks"
	// ReasonAttempt is a call that would have asked, in an attempt at a check.
	ReasonAttempt = "attempt"
	// ReasonWriteBack is a command's change to a file that nothing stands against.
	ReasonWriteBack = "write_back"
)

// The risks. They inform whoever approves, and decide nothing.
const (
	RiskLow    = "low"
	RiskMedium = "medium"
	RiskHigh   = "high"
)
