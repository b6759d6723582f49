package store_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/store"
	"warren/pkg/store/storetest"
)

// generatedQueries returns the text of each by its name.
func generatedQueries(t *testing.T) map[string]string {
	t.Helper()
	files, err := filepath.Glob("db/*.sql.go")
	require.NoError(t, err)
	all := map[string]string{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, query := range regexp.MustCompile("`-- name: (\\w+) :\\w+\n([^`]+)`").FindAllStringSubmatch(string(source), -1) {
			all[query[1]] = query[2]
		}
	}
	require.Greater(t, len(all), 100)
	return all
}

// plans has an engine plan every generated query, and returns the plans by the queries' names.
func plans(t *testing.T, st *store.Store, explain string) map[string]string {
	t.Helper()
	all := map[string]string{}
	for name, query := range generatedQueries(t) {
		parameters := slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\$\d+`).FindAllString(query, -1))))
		steps, err := plan(t, st, explain+query, make([]any, len(parameters)))
		require.NoError(t, err, name)
		all[name] = steps
	}
	return all
}

func plan(t *testing.T, st *store.Store, statement string, nulls []any) (string, error) {
	rows, err := st.Query(t.Context(), statement, nulls...)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var steps strings.Builder
	for strings.HasPrefix(statement, "EXPLAIN QUERY PLAN") && rows.Next() {
		var step string
		require.NoError(t, rows.Scan(new(int), new(int), new(int), &step))
		steps.WriteString(step + "\n")
	}
	rows.Close()
	return steps.String(), rows.Err()
}

// sqlc accepts some queries that an engine does not, and a rare path may have no other test.
func TestBothEnginesAcceptEveryQuery(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) { plans(t, st, "EXPLAIN ") })
}

func TestTalliesAreReadFromNoLargeTable(t *testing.T) {
	t.Parallel()
	steps := plans(t, storetest.SQLite(t), "EXPLAIN QUERY PLAN ")["Tallies"]
	assert.Contains(t, steps, "SEARCH tallies")
	assert.Equal(t, 3, strings.Count(steps, "model_usage USING INDEX recent_usage"), steps)
}

// An idle server asks this every few seconds.
func TestTheGateReadsOnlyItsOwnLessons(t *testing.T) {
	t.Parallel()
	assert.Contains(t, plans(t, storetest.SQLite(t), "EXPLAIN QUERY PLAN ")["LessonsAtGate"], "lessons USING INDEX lessons_at_gate")
}

// The view of levels crosses all agents with all users, and must never be worked out whole.
func TestChecksOnEveryRequestReadNoWholeTable(t *testing.T) {
	t.Parallel()
	all := plans(t, storetest.SQLite(t), "EXPLAIN QUERY PLAN ")
	for _, name := range []string{"AgentAccess", "KeepsWorkspace", "NoteMessage", "ConversationAccess", "Login", "TokenByHash", "ClaimRun", "FenceRun", "HeldRuns", "RecordAudit", "Subject", "AgentsFor", "WorkspacesOf", "StoredByUser", "WatchedConversations", "StandingCredentials"} {
		require.Contains(t, all[name], "SEARCH", name)
		assert.NotRegexp(t, `SCAN (agents|users|owner|runs|grants|g|memberships|m|conversations|c|trees|t|user_groups|logins|api_tokens)\b`, all[name], name)
	}
}
