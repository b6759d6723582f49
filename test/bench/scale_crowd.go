package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/store/storetest"
)

//go:embed crowd.sql
var crowdSQL string

// A large table counts as scanned if it, or one of its indexes, gives more than longRead rows at a time on average.
const largeTable, longRead = 40_000, 500

// measureCrowd compares an installation that has many users and workspaces with one that has none.
func measureCrowd(ctx context.Context, o options, out io.Writer) error {
	return withInstallation(ctx, o, onPostgres, func(empty *installation) error {
		return withInstallation(ctx, o, onPostgres, func(crowded *installation) error { return compareCrowds(ctx, empty, crowded, out) })
	})
}

func compareCrowds(ctx context.Context, empty, crowded *installation, out io.Writer) error {
	users := crowded.size(50_000, 20)
	for _, statements := range []string{strings.ReplaceAll(crowdSQL, ":users", strconv.Itoa(users)), "VACUUM ANALYZE", "CHECKPOINT"} {
		if err := storetest.Exec(ctx, crowded.databaseURL, statements); err != nil {
			return fmt.Errorf("fill the installation: %w", err)
		}
	}
	before, err := crowded.rowsRead(ctx)
	if err != nil {
		return err
	}
	var visitors [2]*visitor
	for i, in := range []*installation{empty, crowded} {
		if visitors[i], err = newVisitor(ctx, in); err != nil {
			return err
		}
	}
	for round := range 1 + rounds {
		for _, v := range visitors {
			if err := v.visit(ctx, round > 0); err != nil {
				return err
			}
		}
	}
	for _, v := range visitors {
		if err := checkFiles(ctx, v.users); err != nil {
			return err
		}
	}
	after, err := crowded.rowsRead(ctx)
	if err != nil {
		return err
	}
	if len(after) == 0 && !crowded.short {
		return errors.New("no table is large")
	}
	var scanned []string
	for name, now := range after {
		if now.Rows-before[name].Rows > longRead*max(now.Scans-before[name].Scans, 1) {
			scanned = append(scanned, name)
		}
	}

	among := fmt.Sprintf(" among %d users, against none", users)
	writeGoalHeader(out)
	writeTimeGoal(out, "A turn"+among, 1.5, visitors[1].perTurn, visitors[0].perTurn)
	writeTimeGoal(out, "A page load"+among, 1.5, visitors[1].perPage, visitors[0].perPage)
	writeGoal(out, fmt.Sprintf("Large tables and their indexes that were scanned, of %d", len(after)), "none", fmt.Sprint(len(scanned), " ", scanned), len(scanned) == 0)
	return nil
}

// visitor takes turns and loads pages in one installation, and sums what they cost.
type visitor struct {
	in               *installation
	users            []*tally
	page             *thread
	perTurn, perPage time.Duration
}

func newVisitor(ctx context.Context, in *installation) (_ *visitor, err error) {
	// With limits that are never reached, each turn also sums what its user has spent and stored.
	admin, err := in.server.(warrenServer).client.Login(ctx, "admin", password)
	if err == nil {
		err = admin.Call(ctx, http.MethodPut, "/limits", &warrenv1.SetLimitRequest{Everyone: true, Most: &warrenv1.Amounts{Tokens: 1e9, StorageBytes: 1e9}}, nil)
	}
	if err != nil {
		return nil, err
	}
	v := &visitor{in: in}
	if v.users, err = in.newUsers(ctx, in.size(4, 1)); err != nil {
		return nil, err
	}
	if v.page, err = v.users[0].user.(warrenUser).newThread(ctx); err != nil {
		return nil, err
	}
	return v, takeTurns(ctx, []*tally{{user: v.page}}, 2)
}

func (v *visitor) visit(ctx context.Context, counts bool) error {
	each, pages := v.in.size(25, 1), v.in.size(100, 1)
	turn, err := v.in.cpuPer(each*len(v.users)*rounds, func() error { return takeTurns(ctx, v.users, each) })
	if err != nil {
		return err
	}
	page, err := v.in.cpuPer(pages*rounds, func() (err error) {
		for i := 0; i < pages && err == nil; i++ {
			err = v.page.loadPage(ctx)
		}
		return err
	})
	if counts {
		v.perTurn, v.perPage = v.perTurn+turn.total(), v.perPage+page.total()
	}
	return err
}

type tableReads struct {
	Name        string
	Scans, Rows int64
}

// rowsRead returns what has ever been read of each large table, and of each of its indexes. It
// restarts Warren, since a connection may keep its counts to itself until it closes.
func (in *installation) rowsRead(ctx context.Context) (map[string]tableReads, error) {
	if _, err := in.restart(ctx); err != nil {
		return nil, err
	}
	conn, err := pgx.Connect(ctx, in.databaseURL)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	rows, _ := conn.Query(ctx, `SELECT relname, seq_scan, seq_tup_read FROM pg_stat_user_tables WHERE n_live_tup >= $1
		UNION ALL
		SELECT indexrelname, i.idx_scan, idx_tup_read FROM pg_stat_user_indexes i JOIN pg_stat_user_tables t USING (relid) WHERE n_live_tup >= $1`, largeTable)
	tables, err := pgx.CollectRows(rows, pgx.RowToStructByPos[tableReads])
	byName := map[string]tableReads{}
	for _, table := range tables {
		byName[table.Name] = table
	}
	return byName, err
}
