package backup

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/notice"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestARestoreFiresNoBacklog(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		from, w := used(t, storetest.SQLite(t))
		ctx := access.WithActor(t.Context(), access.Actor{ID: w.Agent.Principal()})
		tomorrow := time.Now().UTC().AddDate(0, 0, 1).Format("2006-01-02T15:04")
		for _, config := range []schedule.Config{
			{Name: "yearly", Timing: schedule.Timing{Cron: "@yearly"}}, {Name: "once", Timing: schedule.Timing{At: tomorrow}}, {Name: "to come", Timing: schedule.Timing{At: tomorrow}},
		} {
			config.Prompt, config.Zone = "Go", "UTC"
			created, err := schedule.Store{Store: from.Store}.Create(ctx, w.Agent, config)
			require.NoError(t, err)
			row, err := from.Store.Read().Schedule(ctx, created.ID)
			require.NoError(t, err)
			if config.Name != "to come" {
				row.DueAt.Int64 = time.Now().Add(-time.Minute).UnixMicro()
			}
			require.NoError(t, from.Store.Write().SaveSchedule(ctx, db.SaveScheduleParams(row)))
		}
		require.NoError(t, from.successor(st).restore(bytes.NewReader(from.backUp())))

		look, err := st.Read().ScheduleClock(ctx)
		require.NoError(t, err)
		require.False(t, look.AnyDue)
		all, err := schedule.Store{Store: st}.List(ctx, w.Agent)
		require.NoError(t, err)
		require.Equal(t, []string{"active", "finished", "active"}, []string{all[0].State(), all[1].State(), all[2].State()})
		notices, err := notice.Store{Store: st}.List(ctx, "", 10)
		require.NoError(t, err)
		require.Len(t, notices, 2)
		require.Equal(t, "restored", notices[0].Detail)
	})
}
