package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/store/storetest"
	"warren/test/warrentest"
)

func TestMain(m *testing.M) {
	serveIfAsked()
	m.Run()
}

// This shows that the benchmark works, with every answer and file right. It asserts no time.
func TestShortForm(t *testing.T) {
	var report strings.Builder
	o := options{
		parts: parts, subjects: slices.DeleteFunc(slices.Clone(subjects), isPeer), short: true, turns: 8, users: 2, runners: 1,
		chart:  filepath.Join(t.TempDir(), "chart.svg"),
		warren: warrentest.Binary(t), postgres: os.Getenv("WARREN_TEST_POSTGRES"), postgresPID: os.Getpid(),
	}

	require.NoError(t, run(t.Context(), o, &report))

	image, err := os.ReadFile(o.chart)
	require.NoError(t, err)
	var drawn struct {
		Labels []string `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal(image, &drawn))
	for _, subject := range o.subjects {
		require.Contains(t, report.String(), "\n| "+subject.name+" |")
		require.Contains(t, drawn.Labels, subject.name)
	}
	require.Equal(t, 2, strings.Count(report.String(), "CPU per turn among 20 files"))
	for _, line := range []string{
		"warm execute among 5 files", "| Streams of 40 chunks a second |", "| Runs that failed, of 20 | none | 0 | met |", "| Turn 6 against turn 2", "| A page load among 20 users",
		"| Blobs written by a publish and a fork of 20 files | none | 0 | met |", "| Turns per second of 4 runners", "| p99 beside a flood", "| Goroutines |",
	} {
		require.Contains(t, report.String(), line)
	}
}

func TestAPeerThatStoresLessThanEachTurnFails(t *testing.T) {
	database, users := storetest.PostgresURL(t), []*tally{{paths: []string{newPath()}}}
	execute := func(statement string) { require.NoError(t, storetest.Exec(t.Context(), database, statement)) }

	execute("CREATE SCHEMA peer; CREATE TABLE peer.state (body BYTEA)")
	require.ErrorContains(t, checkKept(t.Context(), database, users), "is not in the database")
	execute("INSERT INTO peer.state VALUES ('" + users[0].paths[0] + "')")
	require.ErrorContains(t, checkKept(t.Context(), database, users), "0 answers for 1 turns")
	execute("INSERT INTO peer.state VALUES ('" + standardAnswer + "')")
	require.NoError(t, checkKept(t.Context(), database, users))
}
