package toolbox

import (
	"context"
	"slices"

	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/services/runner/internal/host"
)

// Gate returns what judges the calls.
func (t *Toolbox) Gate(use Use) Gate {
	return Gate{policies: t.policies, host: t.Host, use: use}
}

// Gate is a harness's.
type Gate struct {
	policies policy.Store
	host     *host.Machine
	use      Use
}

// Policy reads the rules afresh. The agent's own are those of the run's version.
func (g Gate) Policy(ctx context.Context) (permission.Policy, error) {
	own := g.use.Settings.Permissions
	if g.host != nil {
		own = g.host.Limit(own)
	}
	rules, err := g.policies.Load(ctx, g.use.Agent, own, g.use.ConversationID)
	rules.Guest = g.use.Claim != nil && g.use.Claim.Guest
	if g.use.Check != nil {
		// An attempt has no data of its own to consent for, so the agent's rules are enough.
		rules.Attempt, rules.SoleAuthor = true, true
	}
	if g.use.Role != nil {
		rules.Bounds = g.use.Role.Bounds
	}
	if g.host != nil && own.Mode == permission.Explore {
		// By itself that mode allows all that only reads, such as a search of the web, and anyone may have written it.
		rules.Bounds = slices.Concat(rules.Bounds, []permission.Bound{{Mode: permission.Default}})
	}
	if err != nil || g.use.Claim == nil || g.use.Claim.ScheduleID == "" {
		return rules, err
	}
	rules.Unattended = g.use.Claim.Unattended
	saved, err := g.policies.Rules(ctx, policy.OfSchedule(g.use.Claim.ScheduleID))
	for _, rule := range saved {
		rules.Rules = append(rules.Rules, rule.Rule)
	}
	return rules, err
}
