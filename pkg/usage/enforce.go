package usage

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/subject"
)

// CheckBudget refuses another model call once a budget is used up. The calls
// that are in flight then still finish, so it may be passed by that much.
func CheckBudget(ctx context.Context, q *db.Queries, payer Payer, now time.Time) error {
	return enforce(ctx, q, payer, func(limit applied) error {
		if limit.MonthlyCost == 0 && limit.MonthlyTokens == 0 {
			return nil
		}
		spent, err := limit.spent(ctx, q, now)
		var budget string
		switch {
		case err != nil:
			return err
		case limit.MonthlyTokens > 0 && spent.Tokens >= limit.MonthlyTokens:
			budget = humanize.Comma(limit.MonthlyTokens) + " tokens"
		case limit.MonthlyCost > 0 && spent.Cost >= limit.MonthlyCost:
			installation, err := q.Installation(ctx)
			if err != nil {
				return err
			}
			budget = humanize.Commaf(limit.MonthlyCost) + " " + installation.Currency
		default:
			return nil
		}
		return fault.New(fault.Forbidden, "budget_exceeded", "the monthly budget for %s (%s) is used up; it starts again on %s, or an admin can raise it",
			limit.whom(ctx, q), budget, monthOf(now).AddDate(0, 1, 0).Format(time.DateOnly))
	})
}

// historyAllowance is how many times a quota the files may take with their history.
// Only current files count otherwise, so that deleting one makes room.
const historyAllowance = 10

// Growth is what a change adds, in bytes, to the current files and to all that is stored.
type Growth struct {
	Current, Written int64
}

// Plus is the sum.
func (g Growth) Plus(other Growth) Growth {
	return Growth{Current: g.Current + other.Current, Written: g.Written + other.Written}
}

// CheckStorage refuses a transaction that has just grown files beyond a quota.
// Writes to other trees at the same moment aren't seen, and may pass it by that much.
func CheckStorage(ctx context.Context, tx *db.Queries, payer Payer, growth Growth) error {
	if growth.Current <= 0 && growth.Written == 0 {
		return nil
	}
	return enforce(ctx, tx, payer, func(limit applied) error {
		if limit.StorageBytes == 0 {
			return nil
		}
		stored, err := limit.stored(ctx, tx)
		var remedy string
		switch {
		case err != nil:
			return err
		case growth.Current > 0 && stored.Bytes > limit.StorageBytes:
			remedy = "delete files, or an admin can raise it"
		case growth.Written > 0 && stored.WrittenBytes/historyAllowance > limit.StorageBytes:
			remedy = fmt.Sprintf("with their history, files may take %d times that, so an admin must raise it or keep history for less long", historyAllowance)
		default:
			return nil
		}
		return fault.New(fault.TooLarge, "quota_exceeded", "this would pass the storage quota for %s (%s), so nothing was saved; %s",
			limit.whom(ctx, tx), humanize.IBytes(uint64(limit.StorageBytes)), remedy)
	})
}

// CountMessage refuses a message that is one too many for this minute.
func CountMessage(ctx context.Context, q *db.Queries, counts counter.Counter, payer Payer) error {
	return enforce(ctx, q, payer, func(limit applied) error {
		if limit.MessagesPerMinute == 0 {
			return nil
		}
		if wait := counter.PerMinute(ctx, counts, "messages:"+limit.counted(), int64(limit.MessagesPerMinute)); wait > 0 {
			return fault.Throttled(wait, "rate_limited", "the limit for %s is %d messages a minute; send this one again shortly", limit.whom(ctx, q), limit.MessagesPerMinute)
		}
		return nil
	})
}

func enforce(ctx context.Context, q *db.Queries, payer Payer, check func(applied) error) error {
	limits, err := limitsOn(ctx, q, payer)
	for i := 0; err == nil && i < len(limits); i++ {
		err = check(limits[i])
	}
	return err
}

// applied is a limit as it holds for one user, or with no user as an admin sees it.
type applied struct {
	db.Limit
	user string
}

// limitsOn puts the user's own first, so that what it refuses uses up nothing that others share.
func limitsOn(ctx context.Context, q *db.Queries, payer Payer) ([]applied, error) {
	rows, err := q.LimitsOn(ctx, db.LimitsOnParams{UserID: payer.UserID, AgentID: payer.AgentID})
	limits, err := store.Convert("limits", rows, err, func(row db.LimitsOnRow) applied { return applied{Limit: row.Limit, user: row.PayerID} })
	if len(limits) == 0 {
		return nil, err
	}
	user := limits[0].user
	shared := slices.DeleteFunc(slices.Clone(limits), func(limit applied) bool { return limit.counted() == user })
	for _, key := range []string{user, subject.Everyone} {
		if i := slices.IndexFunc(limits, func(limit applied) bool { return limit.Subject == key }); i >= 0 {
			return slices.Insert(shared, 0, limits[i]), nil
		}
	}
	return shared, err
}

// counted is the id of the user, group or agent whose use counts.
func (a applied) counted() string {
	if a.Subject == subject.Everyone {
		return a.user
	}
	return a.Subject
}

func (a applied) spent(ctx context.Context, q *db.Queries, now time.Time) (_ Amounts, err error) {
	var sum db.SpentByUserRow
	switch month := (db.SpentByUserParams{Subject: a.counted(), FromDay: dayOf(monthOf(now))}); {
	case a.GroupID.Valid:
		row, queryErr := q.SpentByGroup(ctx, db.SpentByGroupParams(month))
		sum, err = db.SpentByUserRow(row), queryErr
	case a.AgentID.Valid:
		row, queryErr := q.SpentByAgent(ctx, db.SpentByAgentParams(month))
		sum, err = db.SpentByUserRow(row), queryErr
	default:
		sum, err = q.SpentByUser(ctx, month)
	}
	if err != nil {
		return Amounts{}, fmt.Errorf("sum the usage of %s: %w", a.counted(), err)
	}
	return Amounts{Cost: sum.Cost, Tokens: sum.Tokens}, nil
}

func (a applied) stored(ctx context.Context, q *db.Queries) (db.StoredByUserRow, error) {
	switch {
	case a.GroupID.Valid:
		row, err := q.StoredByGroup(ctx, a.Subject)
		return db.StoredByUserRow(row), err
	case a.AgentID.Valid:
		row, err := q.StoredByAgent(ctx, a.Subject)
		return db.StoredByUserRow(row), err
	}
	return q.StoredByUser(ctx, a.counted())
}

// whom words the limit's subject for a refusal, which a failed lookup must not replace.
func (a applied) whom(ctx context.Context, q *db.Queries) string {
	if a.AgentID.Valid {
		return "this agent"
	}
	found, err := subject.Find(ctx, q, a.counted())
	switch {
	case err != nil:
		return "this work"
	case a.GroupID.Valid:
		return "the group " + found.Name
	}
	return found.Name
}
