//go:build deploy

package deploy

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

// documented runs the commands under a heading of docs/kubernetes.md, on this release.
func (c *cluster) documented(t *testing.T, heading string) string {
	t.Helper()
	manual, err := os.ReadFile(filepath.Join(warrentest.Root(), "docs", "kubernetes.md"))
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)\n#+ " + heading + "\n.*?```sh\n(.*?)```").FindStringSubmatch(string(manual))
	require.NotNil(t, block, heading)
	return c.shell(t, strings.NewReplacer(
		"-n warren", "-n "+c.namespace,
		"kubectl create namespace warren", createNamespace,
		"charts/warren", filepath.Join(warrentest.Root(), "charts", "warren"),
		"-f my-values.yaml", "--set "+strings.Join(c.values, ","),
	).Replace(block[1]))
}

func (c *cluster) loseAndRestore(t *testing.T, admin *warrentest.User) {
	agent := admin.NewAgentIn("bypass")
	large := strings.Repeat("warren\n", 2<<20)
	agent.Put("large.txt", large)
	c.documented(t, "Backup")

	c.apply(t, "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: backups}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}")
	c.helm(t, "upgrade", "warren", filepath.Join("charts", "warren"), "--reuse-values", "--set", "backup.existingClaim=backups,backup.schedules.daily=@yearly")
	c.kubectl(t, "create", "job", "now", "--from=cronjob/warren-backup-daily")
	c.kubectl(t, "wait", "--for=condition=Complete", "job/now", "--timeout=5m")
	require.Contains(t, c.kubectl(t, "logs", "job/now"), "Backed up")

	c.uninstall(t)
	c.kubectl(t, "delete", "secrets", "warren-keys", "warren-trial")
	refusal := c.shell(t, "! helm install warren "+filepath.Join(warrentest.Root(), "charts", "warren")+" --namespace $NAMESPACE --dry-run=server 2>&1")
	require.Contains(t, refusal, "the Secret warren-keys is missing", "the volumes are still there")
	c.kubectl(t, "delete", "namespace", c.namespace)

	require.Contains(t, c.documented(t, "Restore"), "each has its blob")
	agent = agent.For(admin.As("admin"))
	require.True(t, large == agent.File("large.txt")) //nolint:testifylint // Equal would print megabytes.
	require.Contains(t, agent.NewConversation().Ask("run: wc -l < large.txt").Text, "2097152")
}
