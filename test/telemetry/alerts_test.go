package telemetry

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// history gives series their values, a minute apart for two hours, in promtool's notation.
type history map[string]string

// healthy has a little of every trouble.
var healthy = history{
	`up{job="w",instance="a"}`:                         "1x120",
	`up{job="another",instance="b"}`:                   "0x120",
	`warren_build_info{job="w",instance="a"}`:          "1x120",
	`process_start_time_seconds{job="w",instance="a"}`: "0x120",
	`warren_run_takeovers_total{job="w",instance="a"}`: "3x120",
	`warren_runs_active`:                               "5x120",
	`warren_runs_queued_oldest_seconds`:                "2x117 60x2",
	`warren_runs_ended_total{status="completed"}`:      "0+20x120",
	`warren_runs_ended_total{status="failed"}`:         "0+1x120",
	`warren_http_requests_total{code="200"}`:           "0+100x120",
	`warren_http_requests_total{code="503"}`:           "0+1x120",
	modelCalls + `"ok"}`:                               "0+20x120",
	modelCalls + `"model_unavailable"}`:                "0+1x120",
	`warren_sandbox_ready{driver="docker"}`:            "1x120",
	`warren_sandbox_ready{driver="none"}`:              "0x120",
	`warren_sandboxes_refused_total`:                   "0x115 1x4",
	`warren_jobs_failing{kind="upkeep"}`:               "0x110 1x9",
	`warren_jobs_failing{kind="learning"}`:             "1x120",
	`warren_jobs_failing{kind="delivery"}`:             "0x120",
	`warren_chat_oldest_seconds{box="outbox"}`:         "60x120",
	`warren_db_wait_seconds_total`:                     "0+1x120",
	`warren_bus_connected`:                             "1x118 0x1",
}

const modelCalls = `warren_model_call_duration_seconds_count{provider="openai",outcome=`

func TestEachAlertFiresForItsTroubleAlone(t *testing.T) {
	t.Parallel()
	var tests []any
	var covered []string
	for _, trouble := range []struct {
		alert   string
		changes history
	}{
		{"", nil},
		{"WarrenProcessDown", history{`up{job="w",instance="a"}`: "1x10 0x109", `warren_build_info{job="w",instance="a"}`: "1x10 stale"}},
		{"WarrenNoRunner", history{`warren_runs_active`: "5x110 stale"}},
		{"WarrenRunsWaitForARunner", history{`warren_runs_queued_oldest_seconds`: "60x120"}},
		{"WarrenRunsFail", history{`warren_runs_ended_total{status="failed"}`: "0+5x120"}},
		{"WarrenRunnersDie", history{`warren_run_takeovers_total{job="w",instance="a"}`: "3x115 4x4"}},
		{"WarrenRunnersDie", history{`warren_run_takeovers_total{job="w",instance="new"}`: "_x115 1x5", `process_start_time_seconds{job="w",instance="new"}`: "_x115 6890x5"}},
		{"WarrenRequestsFail", history{`warren_http_requests_total{code="503"}`: "0+10x120"}},
		{"WarrenModelCallsFail", history{modelCalls + `"model_unavailable"}`: "0+10x120"}},
		{"WarrenSandboxCannotStart", history{`warren_sandbox_ready{driver="docker"}`: "0x120"}},
		{"WarrenSandboxesFull", history{`warren_sandboxes_refused_total`: "0+1x120"}},
		{"WarrenUpkeepFails", history{`warren_jobs_failing{kind="upkeep"}`: "1x120"}},
		{"WarrenChatsWait", history{`warren_chat_oldest_seconds{box="outbox"}`: "0+60x120"}},
		{"WarrenRepliesFail", history{`warren_jobs_failing{kind="delivery"}`: "0x119 1"}},
		{"WarrenDatabasePoolFull", history{`warren_db_wait_seconds_total`: "0+120x120"}},
		{"WarrenBusDown", history{`warren_bus_connected`: "0x120"}},
	} {
		all := maps.Clone(healthy)
		maps.Copy(all, trouble.changes)
		var input, firing []any
		for series, values := range all {
			input = append(input, map[string]any{"series": series, "values": values})
		}
		if trouble.alert != "" {
			covered, firing = append(covered, trouble.alert), []any{map[string]any{"labels": fmt.Sprintf("{alertname=%q}", trouble.alert), "value": 1}}
		}
		tests = append(tests, map[string]any{"interval": "1m", "input_series": input, "promql_expr_test": []any{
			map[string]any{"expr": `count by (alertname) (ALERTS{alertstate="firing"})`, "eval_time": "2h", "exp_samples": firing},
		}})
	}
	assert.Len(t, slices.Compact(covered), len(alertQueries(t)), "every alert needs a trouble")
	source, err := yaml.Marshal(map[string]any{"rule_files": []string{alertsFile}, "tests": tests})
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "troubles.yaml")
	require.NoError(t, os.WriteFile(file, source, 0o600))
	promtool(t, "", "test", "rules", file)
}
