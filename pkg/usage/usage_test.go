package usage_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/id"
	"warren/pkg/model"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/subject"
	"warren/pkg/usage"
)

func TestRollingUpChangesNoSumAndAMonthStartsAfresh(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx := accesstest.User(t, st, "ada")
		payer := usage.Payer{UserID: access.Anyone(ctx).ID, AgentID: id.New()}
		meter, lastOfJanuary := usage.Meter{Store: st}, time.Date(2026, 1, 31, 23, 59, 0, 0, time.UTC)
		require.NoError(t, st.Tx(ctx, func(tx *db.Queries) (err error) {
			// More than one batch, on two days.
			for i := 0; i < 600 && err == nil; i++ {
				err = usage.Record(ctx, tx, usage.Call{Payer: payer, RunID: id.New(), Tokens: model.Usage{Input: 2, Output: 1}, At: lastOfJanuary.AddDate(0, 0, -i%2)})
			}
			return err
		}))
		_, err := meter.SetLimit(ctx, access.Admin{}, subject.Choice{Everyone: true}, usage.Allowance{Amounts: usage.Amounts{Tokens: 1800}})
		require.NoError(t, err)

		for range 3 {
			report, err := meter.Report(ctx, usage.Query{UserID: payer.UserID, Until: "2026-01-31"})
			require.NoError(t, err)
			require.Equal(t, []usage.Row{{Key: "2026-01-30", Calls: 300, Input: 600, Output: 300}, {Key: "2026-01-31", Calls: 300, Input: 600, Output: 300}}, report.Rows)
			require.ErrorContains(t, usage.CheckBudget(ctx, st.Read(), payer, lastOfJanuary), "starts again on 2026-02-01")
			require.NoError(t, usage.CheckBudget(ctx, st.Read(), payer, lastOfJanuary.Add(time.Minute)))
			require.NoError(t, usage.RollUp(ctx, st))
		}
	})
}

func TestACallCostsItsTokensAtTheirPrices(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx := accesstest.User(t, st, "ada")
		for _, terms := range []db.CreateModelTermsParams{
			{ModelID: "cached", InputPrice: 2, OutputPrice: 10, CacheReadPrice: 0.5, CacheWritePrice: 2.5},
			{ModelID: "whole", InputPrice: 2, OutputPrice: 10},
			{ModelID: "cheapest", InputPrice: 1e-9},
		} {
			require.NoError(t, st.Write().CreateModelTerms(ctx, terms))
		}
		mixed := model.Usage{Input: 1000, CacheRead: 600, CacheWrite: 100, Output: 7}
		for _, test := range []struct {
			modelID    string
			tokens     model.Usage
			millionths float64
		}{
			{"cached", mixed, 300*2 + 600*0.5 + 100*2.5 + 7*10},
			{"whole", mixed, 1000*2 + 7*10},
			{"cached", model.Usage{Input: 10, CacheRead: 600}, 600 * 0.5},
			{"cheapest", model.Usage{Input: 1}, 1e-9},
			{"without terms", mixed, 0},
		} {
			call := usage.Call{Payer: usage.Payer{UserID: access.Anyone(ctx).ID}, RunID: id.New(), ModelID: test.modelID, Tokens: test.tokens, At: time.Now()}
			require.NoError(t, usage.Record(ctx, st.Write(), call))

			recorded, err := st.Write().TakeUsageToRollUp(ctx, 1)
			require.NoError(t, err)
			require.InDelta(t, test.millionths, recorded[0].Cost*1e6, 1e-11, test)
		}
	})
}
