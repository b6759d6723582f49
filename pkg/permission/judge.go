package permission

import (
	"cmp"
	"fmt"
	"slices"
)

const maxDetailLength = 300

// Judge decides a call.
func (p Policy) Judge(call Call) Decision {
	r := newRequest(call)
	d := p.decide(r)
	if d.Behavior == Ask && p.Attempt && !p.inMode(DontAsk) {
		d = p.unasked(r)
	}
	if d.Behavior != Deny && p.beyondGuest(r) {
		d = Decision{Behavior: Deny, Reason: ReasonGuest}
	}
	d.Risk, d.Detail = r.risk(d.Reason), shorten(d.Detail)
	if d.Behavior == Allow {
		return d
	}
	cause := d.cause()
	switch {
	case d.Behavior == Deny:
		d.Message = fmt.Sprintf("This call was denied because %s; do not try another way to the same end, and tell the user if the task needs it.", cause)
	case p.inMode(DontAsk):
		d.Behavior, d.Reason = Deny, ReasonDontAsk
		d.Message = fmt.Sprintf("This call was denied because %s, and dont_ask mode never asks; go on without it, and tell the user what you left undone.", cause)
	case p.Unattended:
		d.Behavior, d.Reason = Deny, ReasonUnattended
		d.Message = fmt.Sprintf("This call was denied because %s, and nobody attends this run; go on without it, and say what you left undone.", cause)
	case d.Reason == ReasonMode, d.Reason == ReasonConsent, d.Reason == ReasonShares:
		d.Always = p.always(r)
	}
	return d
}

// decide is the order of the steps. The first that decides wins.
func (p Policy) decide(r *request) Decision {
	if i := slices.IndexFunc(r.writes, isCheck); i >= 0 {
		return Decision{Behavior: Deny, Reason: ReasonChecks, Detail: r.writes[i]}
	}
	if i := slices.IndexFunc(r.reads, p.keepsCheck); i >= 0 {
		return Decision{Behavior: Deny, Reason: ReasonChecks, Detail: r.reads[i]}
	}
	denied := p.restriction(Deny, r)
	if denied.certainty == yes {
		return denied.decision(Deny)
	}
	if slices.ContainsFunc(p.Bounds, func(b Bound) bool { return b.excludes(r) }) {
		return Decision{Behavior: Deny, Reason: ReasonBound}
	}
	if p.Planning && !r.readOnly() && !r.Plans {
		return Decision{Behavior: Deny, Reason: ReasonPlanning}
	}
	if p.inMode(Explore) && !r.readOnly() {
		return Decision{Behavior: Deny, Reason: ReasonExplore}
	}
	if d, asks := r.ownCheck(); asks {
		return d
	}
	if denied.certainty == maybe {
		return denied.decision(Ask)
	}
	if asked := p.restriction(Ask, r); asked.certainty != no {
		return asked.decision(Ask)
	}
	// A card gives one reason. This one goes first, as the card lists destinations whatever the reason.
	if needs := p.unshared(r); len(needs) > 0 {
		return Decision{Behavior: Ask, Reason: ReasonShares, Detail: cmp.Or(needs[0].detail(), r.Command)}
	}
	if targets := p.unconsented(r); len(targets) > 0 {
		return Decision{Behavior: Ask, Reason: ReasonConsent, Detail: targets[0].origin()}
	}
	switch unmet, rule := p.unmet(r); {
	case len(unmet) > 0:
		return Decision{Behavior: Ask, Reason: ReasonMode, Detail: cmp.Or(unmet[0].detail(), r.Command)}
	case rule != nil:
		return Decision{Behavior: Allow, Reason: ReasonRule, Rule: rule}
	default:
		return Decision{Behavior: Allow, Reason: ReasonMode}
	}
}

// ownCheck asks about what no mode or rule can allow.
func (r *request) ownCheck() (Decision, bool) {
	written, read := slices.IndexFunc(r.writes, protected), slices.IndexFunc(r.reads, HoldsCredentials)
	switch {
	case r.Confirms:
		return Decision{Behavior: Ask, Reason: ReasonConfirm}, true
	case r.MayRepeat:
		return Decision{Behavior: Ask, Reason: ReasonMayRepeat}, true
	case r.script != nil && r.script.unparsed:
		return Decision{Behavior: Ask, Reason: ReasonUnparsed, Detail: r.Command}, true
	case written >= 0:
		return Decision{Behavior: Ask, Reason: ReasonProtectedPath, Detail: r.writes[written]}, true
	case read >= 0:
		return Decision{Behavior: Ask, Reason: ReasonProtectedPath, Detail: r.reads[read]}, true
	default:
		return Decision{}, false
	}
}

func (h hit) decision(behavior Behavior) Decision {
	d := Decision{Behavior: behavior, Reason: ReasonRule, Detail: h.detail, Rule: h.rule}
	if h.certainty == maybe {
		d.Reason = ReasonMayMatch
	}
	return d
}

// cause words the reason for a Deny or an Ask, to follow "because".
func (d Decision) cause() string {
	subject := "it"
	if d.Detail != "" {
		subject = fmt.Sprintf("%q", d.Detail)
	}
	switch {
	case d.Rule != nil && d.Rule.Source == Temporary:
		return "this conversation is temporary, and so changes no memory, skill or subagent"
	case d.Reason == ReasonRule && d.Behavior == Deny:
		return fmt.Sprintf("a rule of the %s forbids %s", d.Rule.Source, subject)
	case d.Reason == ReasonRule:
		return fmt.Sprintf("a rule of the %s requires approval for %s", d.Rule.Source, subject)
	case d.Reason == ReasonMayMatch:
		return fmt.Sprintf("it is not spelt out enough to tell whether a rule of the %s applies", d.Rule.Source)
	case d.Reason == ReasonChecks:
		return subject + " is among the checks that you are tested by, which only people may change and only an editor's agent may read"
	case d.Reason == ReasonBound:
		return "it is beyond the tools that this subagent was given"
	case d.Reason == ReasonPlanning:
		return "plan mode changes nothing until the user has approved the plan through plan_exit"
	case d.Reason == ReasonExplore:
		return "explore mode permits only calls that change nothing"
	case d.Reason == ReasonGuest:
		return "the user is a guest, who can't approve what acts beyond the workspace"
	case d.Reason == ReasonMayRepeat:
		return "it may already have had its effect, so only a person can decide to repeat it"
	case d.Reason == ReasonUnparsed:
		return "the command is not valid Bash, or is too long or too deeply nested to check"
	case d.Reason == ReasonProtectedPath:
		return subject + " is a protected path, which needs approval"
	case d.Reason == ReasonConsent:
		return "sending data to " + subject + " needs the user's consent"
	case d.Reason == ReasonShares:
		return "other people could read what comes of " + subject + ", which needs the user's consent"
	default:
		return subject + " needs approval"
	}
}

func shorten(detail string) string {
	characters := 0
	for i := range detail {
		if characters++; characters > maxDetailLength {
			return detail[:i] + "…"
		}
	}
	return detail
}
