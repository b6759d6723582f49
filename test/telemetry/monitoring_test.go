package telemetry

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"warren/test/warrentest"
)

var (
	alertsFile    = filepath.Join(warrentest.Root(), "deploy", "prometheus", "alerts.yaml")
	dashboardFile = filepath.Join(warrentest.Root(), "deploy", "grafana", "warren.json")
)

// query is an expression, with the text that quotes its result's labels.
type query struct {
	Expr         string
	LegendFormat string
	Annotations  map[string]string
}

func dashboardQueries(t *testing.T) (queries []query) {
	var dashboard struct{ Panels []struct{ Targets []query } }
	source, err := os.ReadFile(dashboardFile)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(string(source), "$__rate_interval", "1m")), &dashboard))
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	require.NotEmpty(t, queries)
	return queries
}

func alertQueries(t *testing.T) []query {
	var alerts struct{ Groups []struct{ Rules []query } }
	source, err := os.ReadFile(alertsFile)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(source, &alerts))
	require.Len(t, alerts.Groups, 1)
	return alerts.Groups[0].Rules
}

func promtool(t *testing.T, input string, args ...string) {
	t.Helper()
	command := exec.CommandContext(warrentest.Context(t), "promtool", args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestPrometheusParsesEveryExpression(t *testing.T) {
	t.Parallel()
	rules := "groups:\n- name: dashboard\n  rules:\n"
	for i, panel := range dashboardQueries(t) {
		rules += fmt.Sprintf("  - {record: panel%d, expr: %q}\n", i, panel.Expr)
	}
	file := filepath.Join(t.TempDir(), "dashboard.yaml")
	require.NoError(t, os.WriteFile(file, []byte(rules), 0o600))
	promtool(t, "", "check", "rules", file, alertsFile)
	for _, alert := range alertQueries(t) {
		assert.NotEmpty(t, alert.Annotations["description"], "%s must say what to do", alert.Expr)
	}
}

var (
	// A word with an underscore is a metric, unless it is a function or a keyword, which a bracket follows.
	selector = regexp.MustCompile(`(\w+_\w+)( ?\(|\{[^}]*\})?`)
	matcher  = regexp.MustCompile(`(\w+)(=|!=|=~|!~)"[^"]*"`)
	grouping = regexp.MustCompile(`\b(?:by|on|group_left) \(([^)]*)\)`)
	quoted   = regexp.MustCompile(`\{\{(?: \$labels\.)?(\w+) ?\}\}`)
)

// checkMonitoring finds every metric, label and exact value that a panel or an alert names in the scrapes.
func checkMonitoring(t *testing.T, scrapes []string) {
	series := map[string]string{}
	for _, scrape := range scrapes {
		promtool(t, scrape, "check", "metrics")
		for _, line := range regexp.MustCompile(`(?m)^(\w+)(?:\{(.*)\})? `).FindAllStringSubmatch(scrape, -1) {
			series[line[1]] += "," + line[2]
		}
	}
	for _, q := range slices.Concat(dashboardQueries(t), alertQueries(t)) {
		labels, found := ",job=,instance=", 0 // Prometheus adds these.
		for _, selected := range selector.FindAllStringSubmatch(q.Expr, -1) {
			if strings.HasSuffix(selected[2], "(") {
				continue
			}
			own, exists := series[selected[1]]
			assert.True(t, exists, "no scrape has %s", selected[1])
			for _, match := range matcher.FindAllStringSubmatch(selected[2], -1) {
				want := match[1] + "="
				if match[2] == "=" {
					want = match[0]
				}
				assert.Contains(t, own, ","+want, selected[1])
			}
			labels, found = labels+own, found+1
		}
		assert.NotZero(t, found, q.Expr)
		for _, named := range slices.Concat(grouping.FindAllStringSubmatch(q.Expr, -1), quoted.FindAllStringSubmatch(q.LegendFormat+q.Annotations["summary"], -1)) {
			for label := range strings.SplitSeq(named[1], ", ") {
				assert.Contains(t, labels, ","+label+"=", q.Expr)
			}
		}
	}
}
