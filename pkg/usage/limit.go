package usage

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/subject"
)

// Amounts are what can be used up. Cost and Tokens are of a calendar month, by UTC.
type Amounts struct {
	Cost            float64
	Tokens, Storage int64
}

// Allowance is how much a limit allows. Zero is no limit.
type Allowance struct {
	Amounts
	MessagesPerMinute int32
}

// Limit is a subject's allowance. A group's or an agent's is for all its users
// together. Everyone's is for each user who has none of their own.
type Limit struct {
	ID      string
	Subject subject.Subject
	Most    Allowance
	// Used is nil where there is no one sum.
	Used *Amounts
}

// SetLimit replaces a subject's limit.
func (m Meter) SetLimit(ctx context.Context, _ access.Admin, choice subject.Choice, most Allowance) (Limit, error) {
	if math.IsNaN(most.Cost) || math.IsInf(most.Cost, 0) || most.Cost < 0 || min(most.Tokens, most.Storage, int64(most.MessagesPerMinute)) < 0 {
		return Limit{}, fault.New(fault.Invalid, "invalid_field", "a limit must be a positive number, or zero for none")
	}
	row := db.SaveLimitParams{
		ID: id.New(), UserID: store.Reference(choice.UserID), GroupID: store.Reference(choice.GroupID), AgentID: store.Reference(choice.AgentID),
		MonthlyCost: most.Cost, MonthlyTokens: most.Tokens, StorageBytes: most.Storage, MessagesPerMinute: most.MessagesPerMinute,
	}
	err := m.Store.Administer(ctx, func(tx *db.Queries) error {
		whom, err := choice.Resolve(ctx, tx)
		if err != nil {
			return err
		}
		row.Subject = whom.Key()
		if row.ID, err = tx.SaveLimit(ctx, row); err != nil {
			return fmt.Errorf("save a limit: %w", err)
		}
		return audit.Record(ctx, tx, audit.Act{Action: "limit.set", TargetID: whom.ID, TargetName: whom.Name, Details: audit.Details{
			"cost": strconv.FormatFloat(most.Cost, 'f', -1, 64), "tokens": fmt.Sprint(most.Tokens),
			"storageBytes": fmt.Sprint(most.Storage), "messagesPerMinute": fmt.Sprint(most.MessagesPerMinute),
		}})
	})
	if err != nil {
		return Limit{}, err
	}
	return m.describe(ctx, applied{Limit: db.Limit(row)})
}

// DeleteLimit removes a limit.
func (m Meter) DeleteLimit(ctx context.Context, _ access.Admin, limitID string) error {
	return m.Store.Administer(ctx, func(tx *db.Queries) error {
		key, err := store.Find(ctx, "limit", limitID, tx.DeleteLimit)
		if err != nil {
			return err
		}
		whom, err := subject.Find(ctx, tx, key)
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "limit.delete", TargetID: whom.ID, TargetName: whom.Name})
	})
}

// Limits returns the limits that were made after the one with this id.
func (m Meter) Limits(ctx context.Context, _ access.Admin, after string, most int) ([]Limit, error) {
	rows, err := m.Store.Read().Limits(ctx, db.LimitsParams{After: after, Most: int32(most)})
	limits, err := store.Convert("limits", rows, err, func(row db.Limit) applied { return applied{Limit: row} })
	if err != nil {
		return nil, err
	}
	return m.describeAll(ctx, limits)
}

// MyLimits returns the limits that hold for the caller with any agent.
func (m Meter) MyLimits(ctx context.Context) ([]Limit, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	limits, err := limitsOn(ctx, m.Store.Read(), Payer{UserID: actor.ID})
	if err != nil {
		return nil, err
	}
	return m.describeAll(ctx, limits)
}

func (m Meter) describeAll(ctx context.Context, limits []applied) (_ []Limit, err error) {
	described := make([]Limit, len(limits))
	for i, limit := range limits {
		if described[i], err = m.describe(ctx, limit); err != nil {
			return nil, err
		}
	}
	return described, nil
}

func (m Meter) describe(ctx context.Context, row applied) (Limit, error) {
	q := m.Store.Read()
	whom, err := subject.Find(ctx, q, row.Subject)
	limit := Limit{ID: row.ID, Subject: whom, Most: Allowance{
		Amounts: Amounts{Cost: row.MonthlyCost, Tokens: row.MonthlyTokens, Storage: row.StorageBytes}, MessagesPerMinute: row.MessagesPerMinute,
	}}
	if err != nil || row.counted() == "" {
		return limit, err
	}
	used, err := row.spent(ctx, q, time.Now())
	if err != nil {
		return limit, err
	}
	stored, err := row.stored(ctx, q)
	used.Storage, limit.Used = stored.Bytes, &used
	return limit, err
}
