package chart

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/yaml"
)

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{
		"runner.replicas=many":                     "runner.replicas",
		"runner.replicas=11":                       "runner.autoscaling.maxReplicas",
		"runner.autoscaling.runs.source=keda":      "prometheusURL",
		"publicURL=https://example.com/warren":     "publicURL",
		"ingress.enabled=true":                     "needs publicURL",
		"oidc.issuer=https://login.example":        "admit",
		"postgres.url=postgres://me:secret@db/w":   "postgres.existingSecret",
		"nats.url=nats://token@nats":               "nats.existingSecret",
		"s3.url=s3://bucket,s3.existingSecret=s3":  "not both",
		"sandboxes.namespace=" + namespace:         "could read Warren's keys",
		"backup.schedules.daily=@daily":            "backup.existingClaim",
		"networkPolicy.from[0].podSelecter.x=true": "podSelecter",
	} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			_, stderr, err := helm(t, "template", "warren", chart, "--set", setting)
			require.Error(t, err)
			require.Regexp(t, want, stderr)
		})
	}
}

// sections returns the path of every object in the values whose keys are the chart's to choose.
func sections(path string, values map[string]any) []string {
	if regexp.MustCompile(`(?i)(annotations|labels|nodeSelector|affinity|schedules|requests|limits)\.$`).MatchString(path) {
		return nil
	}
	paths := []string{path}
	for key, value := range values {
		if section, ok := value.(map[string]any); ok {
			paths = append(paths, sections(path+key+".", section)...)
		}
	}
	return paths
}

func TestATypoIsRefusedInEverySection(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(filepath.Join(chart, "values.yaml"))
	require.NoError(t, err)
	var values map[string]any
	require.NoError(t, yaml.Unmarshal(text, &values))
	var typos, settings []string
	for _, path := range sections("", values) {
		typo := "typo_" + strings.ReplaceAll(path, ".", "_") + "x"
		typos, settings = append(typos, typo), append(settings, path+typo+"=1")
	}
	_, stderr, err := helm(t, "template", "warren", chart, "--set", strings.Join(settings, ","))
	require.Error(t, err)
	for _, typo := range typos {
		require.Contains(t, stderr, typo)
	}
}
