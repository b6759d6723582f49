//go:build faults

package faults

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"warren/pkg/blob"
	"warren/pkg/blob/s3"
	"warren/pkg/journal"
	"warren/pkg/model"
)

// checker reads what a quiet cluster has stored, and lists the promises that it broke.
type checker struct {
	*cluster
	t          *testing.T
	violations []string
	// files holds the current contents by path, and unknown counts the calls with an unknown outcome.
	files   map[string]string
	unknown int
}

func (c *cluster) check(t *testing.T) []string {
	t.Helper()
	k := &checker{cluster: c, t: t, violations: slices.Clone(c.ledger.problems), files: map[string]string{}}
	k.checkBlobs()
	runs := k.readJournals()
	for runID, j := range c.ledger.runs {
		k.checkRun(runID, j, runs[runID])
	}
	k.expect(len(runs) == len(c.ledger.runs), "%d messages were acknowledged, and there are %d runs", len(c.ledger.runs), len(runs))
	t.Logf("checked %d runs and %d files; %d runs were claimed more than once, and %d calls had an unknown outcome",
		len(runs), len(k.files), value[int](t, c, "SELECT count(*) FROM runs WHERE epoch > 1"), k.unknown)
	return k.violations
}

func (k *checker) expect(holds bool, format string, args ...any) {
	if !holds {
		k.violations = append(k.violations, fmt.Sprintf(format, args...))
	}
}

func (k *checker) eachRow(query string, into []any, visit func()) {
	rows, err := k.db.Query(k.t.Context(), query)
	require.NoError(k.t, err)
	_, err = pgx.ForEachRow(rows, into, func() error { visit(); return nil })
	require.NoError(k.t, err)
}

func (k *checker) checkBlobs() {
	location, err := url.Parse(k.s3.URL)
	require.NoError(k.t, err)
	blobs, err := s3.Backend.Open(k.t.Context(), blob.Location{URL: location})
	require.NoError(k.t, err)
	var path, key, version string
	var current bool
	k.eachRow("SELECT path, blob_key, version, removed_in IS NULL FROM file_versions", []any{&path, &key, &version, &current}, func() {
		var content []byte
		r, err := blobs.Open(k.t.Context(), key)
		if err == nil {
			content, err = io.ReadAll(r)
			r.Close()
		}
		sum := sha256.Sum256(content)
		k.expect(err == nil && hex.EncodeToString(sum[:]) == version, "the blob %s is missing or wrong: %v", key, err)
		if current {
			k.files[path] = string(content)
		}
	})
}

// readJournals returns the events of each run.
func (k *checker) readJournals() map[string][]journal.Event {
	runs, last := map[string][]journal.Event{}, map[string]int64{}
	var conversationID string
	var event journal.Event
	var body []byte
	k.eachRow("SELECT conversation_id, seq, run_id, body FROM events ORDER BY conversation_id, seq", []any{&conversationID, &event.Seq, &event.RunID, &body}, func() {
		event.Body = journal.Body{}
		require.NoError(k.t, json.Unmarshal(body, &event.Body))
		k.expect(event.Seq == last[conversationID]+1, "conversation %s has a gap before event %d", conversationID, event.Seq)
		last[conversationID], runs[event.RunID] = event.Seq, append(runs[event.RunID], event)
	})
	for conversationID, seen := range k.ledger.seen {
		k.expect(int64(seen) == last[conversationID], "the watcher of %s saw %d of its %d events", conversationID, seen, last[conversationID])
	}
	return runs
}

func (k *checker) checkRun(runID string, j job, events []journal.Event) {
	if k.expect(len(events) > 0 && events[0].UserMessage != nil, "the acknowledged run %s is lost", runID); len(events) == 0 {
		return
	}
	var calls []model.Call
	results, answers, ends := map[string][]*journal.ToolResult{}, "", 0
	for _, event := range events {
		k.expect(ends == 0, "run %s has event %d after its end", runID, event.Seq)
		switch {
		case event.AssistantMessage != nil:
			calls = append(calls, event.AssistantMessage.Message.Calls()...)
			answers += event.AssistantMessage.Message.Text()
		case event.ToolResult != nil:
			results[event.ToolResult.CallID] = append(results[event.ToolResult.CallID], event.ToolResult)
		case event.RunEnded != nil:
			ends++
			k.expect(event.RunEnded.Status == journal.Completed, "run %s ended as %s: %v", runID, event.RunEnded.Status, event.RunEnded.Failure)
		}
	}
	k.expect(ends == 1, "run %s ended %d times", runID, ends)
	k.expect(answers == j.answer() && len(calls) == len(j.steps), "run %s made %d calls for %d steps, and answered %q", runID, len(calls), len(j.steps), answers)

	journalled := 0
	for _, call := range calls {
		k.expect(len(results[call.ID]) == 1, "call %s of run %s has %d results", call.ID, runID, len(results[call.ID]))
		if len(results[call.ID]) > 0 {
			k.checkEffect(runID, call, results[call.ID][0])
		}
		journalled += k.world.posted(call.ID)
	}
	k.expect(k.world.posted(j.token) == journalled, "run %s had an effect that no journalled call accounts for", runID)
	if conversationID, _, _ := strings.Cut(events[0].UserMessage.Text, " "); slices.Contains(j.steps, "append") {
		times := strings.Count(k.files[logFile(conversationID)], j.token)
		k.expect(times == 1, "the write of run %s landed %d times", runID, times)
	}
}

func (k *checker) checkEffect(runID string, call model.Call, result *journal.ToolResult) {
	posted := k.world.posted(call.ID)
	switch {
	case result.Unknown:
		k.unknown++
		k.expect(call.Tool == "post" && posted <= 1, "%s of run %s has an unknown outcome, and ran %d times", call.Tool, runID, posted)
	case call.Tool == "post" && result.IsError:
		k.expect(posted == 0, "the post of run %s was refused, and ran %d times", runID, posted)
	case call.Tool == "post":
		k.expect(posted == 1, "the post of run %s ran %d times", runID, posted)
	default:
		k.expect(!result.IsError && (call.Tool != "post_once" || posted >= 1), "%s of run %s came to %q", call.Tool, runID, result.Text)
	}
}
