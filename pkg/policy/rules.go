package policy

import (
	"cmp"
	"context"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/permission"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxRules lets the rules of a scope be one page, and bounds the work of judging a call.
const maxRules = 1000

// Store reads and changes rules and hosts.
type Store struct {
	Store *store.Store
}

// Scope is whose rules are meant.
type Scope struct {
	source permission.Source
	// key is the id of a user, a conversation or a schedule, or the name of the source.
	key string
	// agentID is what a user's new rules are limited to, if anything.
	agentID string
}

// OfOrganisation is the rules that hold for everyone. Only an admin may change them.
func OfOrganisation() Scope {
	return Scope{source: permission.Organisation, key: string(permission.Organisation)}
}

// OfUser is a user's own rules.
func OfUser(actor access.Actor) Scope {
	return Scope{source: permission.User, key: actor.ID}
}

// OfWorkspace is the same, with new ones limited to one agent.
func OfWorkspace(agent access.Agent) Scope {
	return Scope{source: permission.User, key: agent.Principal(), agentID: agent.ID()}
}

// OfConversation is the rules of one conversation.
func OfConversation(conversation access.Conversation) Scope {
	return Scope{source: permission.Conversation, key: conversation.ID()}
}

// OfSchedule is the rules for the runs of one schedule, which the caller has checked is theirs.
func OfSchedule(scheduleID string) Scope {
	return Scope{source: permission.Schedule, key: scheduleID}
}

// Rule is a stored rule.
type Rule struct {
	permission.Rule
	// AgentID and AgentName are set when a user's rule is limited to one agent.
	AgentID, AgentName string
}

// Rules returns a scope's rules, oldest first.
func (s Store) Rules(ctx context.Context, scope Scope) ([]Rule, error) {
	return scope.rules(ctx, s.Store.Read())
}

// AddRule stores a rule, unless the scope has it already.
func (s Store) AddRule(ctx context.Context, scope Scope, rule permission.Rule) (added Rule, err error) {
	err = s.change(ctx, scope, "rule.create", func(tx *db.Queries) (permission.Rule, error) {
		added, err = scope.Add(ctx, tx, rule)
		return added.Rule, err
	})
	return added, err
}

// DeleteRule removes a rule.
func (s Store) DeleteRule(ctx context.Context, scope Scope, ruleID string) error {
	return s.change(ctx, scope, "rule.delete", func(tx *db.Queries) (permission.Rule, error) {
		row, err := store.Find(ctx, "rule", ruleID, func(ctx context.Context, ruleID string) (db.Rule, error) {
			return tx.DeleteRule(ctx, db.DeleteRuleParams{ID: ruleID, Scope: scope.key})
		})
		return ruleOf(row), err
	})
}

// change audits only the organisation's rules. A user's may quote their conversations.
func (s Store) change(ctx context.Context, scope Scope, action string, fn func(*db.Queries) (permission.Rule, error)) error {
	shared := scope.source == permission.Organisation
	if _, err := access.AsAdmin(ctx); shared && err != nil {
		return err
	}
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		rule, err := fn(tx)
		if err != nil || !shared {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: action, TargetID: rule.ID, TargetName: rule.Tool, Details: audit.Details{
			"pattern": rule.Pattern, "behavior": string(rule.Behavior),
		}})
	})
}

// Add is [Store.AddRule] for a user's scope, in the caller's transaction.
func (s Scope) Add(ctx context.Context, tx *db.Queries, rule permission.Rule) (Rule, error) {
	rule, err := tidy(rule, s.source)
	if err != nil {
		return Rule{}, err
	}
	existing, err := s.rules(ctx, tx)
	if err != nil {
		return Rule{}, err
	}
	for _, old := range existing {
		if rule.ID = old.ID; old.Rule == rule && old.AgentID == s.agentID {
			return old, nil
		}
	}
	if len(existing) >= maxRules {
		return Rule{}, fault.New(fault.Conflict, "too_many_rules", "there can be at most %d rules here; delete some", maxRules)
	}
	rule.ID = id.New()
	row := db.CreateRuleParams{ID: rule.ID, Scope: s.key, AgentID: store.Reference(s.agentID), Tool: rule.Tool, Pattern: rule.Pattern, Behavior: string(rule.Behavior)}
	switch s.source {
	case permission.User:
		row.UserID = store.Reference(s.key)
	case permission.Conversation:
		// A subagent is judged by the rules of the conversation at the top, so its own would do nothing.
		if found, err := tx.Conversation(ctx, s.key); err != nil || found.ParentID.Valid {
			return Rule{}, cmp.Or[error](err, conversation.ErrSubagents)
		}
		row.ConversationID = store.Reference(s.key)
	case permission.Schedule:
		if _, err := store.Find(ctx, "schedule", s.key, tx.LockSchedule); err != nil {
			return Rule{}, err
		}
		row.ScheduleID = store.Reference(s.key)
	default:
	}
	if err := tx.CreateRule(ctx, row); err != nil {
		return Rule{}, fmt.Errorf("add a rule: %w", err)
	}
	return Rule{Rule: rule, AgentID: s.agentID}, nil
}

func (s Scope) rules(ctx context.Context, q *db.Queries) ([]Rule, error) {
	rows, err := q.Rules(ctx, s.key)
	return store.Convert("rules", rows, err, func(row db.RulesRow) Rule {
		return Rule{Rule: ruleOf(row.Rule), AgentID: row.Rule.AgentID.String, AgentName: row.AgentName.String}
	})
}

func ruleOf(row db.Rule) permission.Rule {
	rule := permission.Rule{ID: row.ID, Source: permission.Organisation, Tool: row.Tool, Pattern: row.Pattern, Behavior: permission.Behavior(row.Behavior)}
	switch {
	case row.UserID.Valid:
		rule.Source = permission.User
	case row.ConversationID.Valid:
		rule.Source = permission.Conversation
	case row.ScheduleID.Valid:
		rule.Source = permission.Schedule
	}
	return rule
}
