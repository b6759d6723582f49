package permission

import "slices"

// Forbids reports whether a command that was allowed to reach an origin must now be stopped.
func (p Policy) Forbids(origin string) bool {
	t := parseOrigin(origin)
	return p.inMode(Explore) ||
		slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.Behavior != Ask && r.guardsNetwork() && r.catchesTarget(t) == yes })
}

// speaksForCaller reports whether a rule can consent to the caller's data leaving.
func (p Policy) speaksForCaller(r Rule) bool { return r.Source != Agent || p.SoleAuthor }

// opensNetwork reports whether any program may send to the target. A caller
// who is locked out of allowing may consent only to what someone else allows.
func (p Policy) opensNetwork(t target) bool {
	return p.ownBypass() ||
		slices.ContainsFunc(p.Rules, func(r Rule) bool { return p.speaksForCaller(r) && r.allowsNetwork(t) }) &&
			(!p.locked() || slices.ContainsFunc(p.Rules, func(r Rule) bool { return !r.personal() && r.allowsNetwork(t) }))
}

func (r Rule) allowsNetwork(t target) bool {
	return r.Behavior == Allow && r.Tool == ClassNetwork && hostAllowed(r.subject("url"), t)
}

func (p Policy) ownBypass() bool {
	return p.SoleAuthor && every(p.modes(), func(m Mode) bool { return m == Bypass })
}

// unconsented returns the call's targets to which the caller has not agreed to send.
func (p Policy) unconsented(call *request) []target {
	if len(call.Destinations) == 0 || p.ownBypass() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(call.targets), func(t target) bool {
		if call.script != nil {
			return p.opensNetwork(t)
		}
		return slices.ContainsFunc(p.Rules, func(r Rule) bool {
			return r.Behavior == Allow && p.speaksForCaller(r) && (r.allowsNetwork(t) || r.allowance(call)(need{kind: needTarget, target: t}))
		})
	})
}

// beyondGuest reports whether a guest's call acts outside their workspace without the leave of the agent or the
// organisation. Their secrets, sandboxes and private hosts are not a guest's to grant: a guest can only consent.
func (p Policy) beyondGuest(call *request) bool {
	if !p.Guest || call.inside() {
		return false
	}
	p.SoleAuthor, p.Rules = true, slices.DeleteFunc(slices.Clone(p.Rules), Rule.personal)
	return p.decide(call).Behavior != Allow
}

// unshared returns the needs of a Shared call that nothing which speaks for the caller meets.
// Anyone can be made an editor without being asked, by someone who also writes the instructions.
func (p Policy) unshared(call *request) []need {
	if !call.Shared || p.SoleAuthor {
		return nil
	}
	own := Policy{Mode: Default, Rules: slices.DeleteFunc(slices.Clone(p.Rules), func(r Rule) bool { return !p.speaksForCaller(r) })}
	needs, _ := own.unmet(call)
	return needs
}
