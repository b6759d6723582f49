//go:build deploy

package deploy

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

// cluster is a release of the chart, named warren, in a namespace of its own.
type cluster struct {
	namespace string
	// env has the kubeconfig, and no other way to a cluster.
	env []string
	// values are what its operator has set. A later one replaces an earlier one.
	values []string
	// folder is where the operator's shell is.
	folder string
}

func TestKubernetes(t *testing.T) {
	variable(t, "KUBECONFIG", "the kubeconfig of a cluster that tests may administer")
	c := &cluster{env: inherited("PATH", "HOME", "KUBECONFIG", "KUBECACHEDIR"), folder: t.TempDir()}
	admin := play(t, c, buildImages(t))

	t.Run("helm test passes, and fails without a store", func(t *testing.T) {
		require.Contains(t, c.helm(t, "test", "warren", "--logs"), "a command ran")
		c.kubectl(t, "scale", "statefulset/warren-redis", "--replicas=0")
		c.settle(t)
		require.Regexp(t, `FAIL +Redis`, c.shell(t, "! helm test warren --namespace $NAMESPACE && kubectl --namespace $NAMESPACE logs warren-test-doctor"))
		c.kubectl(t, "scale", "statefulset/warren-redis", "--replicas=1")
	})
	t.Run("the file store has one port, which refuses a stranger", func(t *testing.T) {
		require.Equal(t, []string{s3Port}, openPorts(c.kubectl(t, "exec", "warren-s3-0", "--container=s3", "--", "sh", "-c", listSockets)))
		require.Contains(t, c.kubectl(t, "exec", "warren-nats-0", "--", "sh", "-c", "wget -Y off -O - http://warren-s3:8333/warren/ 2>&1; true"), "403 Forbidden")
	})
	t.Run("a command outlasts the stop of its sandbox service", func(t *testing.T) {
		conversation := admin.Via(t, admin.URL).As("admin").NewAgentIn("bypass").NewConversation()
		watcher := conversation.Watch(0)
		runID := conversation.Send(fmt.Sprintf("run: echo started; sleep %d; echo finished", drainSeconds+10))
		watcher.Until(func() bool {
			return slices.ContainsFunc(watcher.Streamed, func(part *warrenv1.Part) bool { return part.GetToolOutput() != nil })
		})
		c.kubectl(t, "delete", "pod", "--selector", component("sandbox"), "--wait=false")
		require.Contains(t, watcher.Ended(runID).Text, "started\nfinished")
		c.settle(t)
	})
	t.Run("everything is back after the loss of the namespace", func(t *testing.T) { c.loseAndRestore(t, admin.Via(t, admin.URL).As("admin")) })
}

// drainSeconds suits a cluster that caches no DNS for longer. A longer cache would show as failed runs.
const drainSeconds = 5

func component(name string) string { return "app.kubernetes.io/component=" + name }

func (c *cluster) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, c.env, "kubectl", append([]string{"--namespace", c.namespace}, args...)...)
}

func (c *cluster) helm(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, c.env, "helm", append(args, "--namespace", c.namespace, "--timeout=10m")...)
}

// shell runs commands as an operator would type them.
func (c *cluster) shell(t *testing.T, script string) string {
	t.Helper()
	return output(t, append([]string{"NAMESPACE=" + c.namespace}, c.env...), "bash", "-euo", "pipefail", "-c", `cd "$0"; `+script, c.folder)
}

func (c *cluster) apply(t *testing.T, manifest string) {
	t.Helper()
	c.shell(t, "kubectl --namespace $NAMESPACE apply --filename - <<'END'\n"+manifest+"\nEND")
}

// set installs or upgrades the release, and returns its notes.
func (c *cluster) set(t *testing.T, values ...string) string {
	t.Helper()
	c.values = append(c.values, values...)
	notes := c.helm(t, "upgrade", "--install", "warren", filepath.Join("charts", "warren"), "--wait", "--set", strings.Join(c.values, ","))
	c.settle(t)
	return notes
}

// settle waits until every pod is ready or has ended, and none is stopping.
func (c *cluster) settle(t *testing.T) {
	t.Helper()
	const unsettled = `{{range .items}}{{$name := .metadata.name}}{{if .metadata.deletionTimestamp}}{{$name}} {{else if eq .status.phase "Pending"}}{{$name}} ` +
		`{{else if eq .status.phase "Running"}}{{range .status.containerStatuses}}{{if not .ready}}{{$name}} {{end}}{{end}}{{end}}{{end}}`
	deadline := time.Now().Add(2 * warrentest.Patience)
	for pace := time.Tick(time.Second); ; <-pace {
		pods := c.kubectl(t, "get", "pods", "--output", "go-template="+unsettled)
		if pods == "" {
			return
		}
		require.True(t, time.Now().Before(deadline), "still waiting for %s", pods)
	}
}

func (c *cluster) uninstall(t *testing.T) {
	t.Helper()
	c.helm(t, "uninstall", "warren", "--wait", "--cascade=foreground", "--ignore-not-found")
}

// loadImages brings images from the Docker engine to the cluster's nodes.
func loadImages(t *testing.T, images ...string) {
	t.Helper()
	command := variable(t, "WARREN_TEST_LOAD_IMAGES", "a command that imports `docker save` into the cluster, such as `kind load image-archive /dev/stdin`")
	output(t, os.Environ(), "bash", append([]string{"-o", "pipefail", "-c", `docker save "$@" | ` + command, "load"}, images...)...)
}

func (c *cluster) install(t *testing.T, built images) (url, providerURL string) {
	c.namespace = built.name
	c.values = []string{"images.pullPolicy=Never", "images.warren=" + built.warren, "images.sandbox=" + built.sandbox, "runner.autoscaling.enabled=false", "runner.replicas=1"}
	for _, service := range []string{"gateway", "connector", "runner", "sandbox"} {
		c.values = append(c.values, fmt.Sprintf("%s.drainSeconds=%d", service, drainSeconds))
	}
	local := []string{built.warren, built.next, built.sandbox, built.provider}
	for store, image := range built.stores {
		local, c.values = append(local, image), append(c.values, "images."+store+"="+image)
	}
	loadImages(t, local...)

	require.NoError(t, os.WriteFile(filepath.Join(c.folder, "provider.yaml"), fmt.Appendf(nil, providerManifest, built.provider), 0o600))
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(c.shell(t, `kubectl --namespace $NAMESPACE get pods
				kubectl --namespace $NAMESPACE get events --field-selector type=Warning
				kubectl --namespace $NAMESPACE logs --selector app.kubernetes.io/name=warren --all-containers --prefix --tail=30 --ignore-errors 2>&1 || true`))
		}
		c.uninstall(t)
		c.kubectl(t, "delete", "namespace", c.namespace, "--ignore-not-found")
	})
	c.shell(t, createNamespace)
	notes := c.set(t)
	url = c.serveGateways(t)

	showPassword := regexp.MustCompile(`kubectl .*admin-password.*`).FindString(notes)
	first, err := warrentest.Anonymous(t, url).Login(warrentest.Context(t), "admin", c.shell(t, showPassword))
	require.NoError(t, err, notes)
	warrentest.Anonymous(t, url).Bearing(first.Token).Must(http.MethodPost, "/me/password",
		&warrenv1.ChangePasswordRequest{CurrentPassword: c.shell(t, showPassword), NewPassword: warrentest.Password}, nil)
	c.helm(t, "test", "warren")
	return url, "http://provider:8000/v1"
}

// createNamespace makes one that enforces the restricted level, with the provider in it.
const createNamespace = `kubectl create namespace $NAMESPACE
kubectl label namespace $NAMESPACE pod-security.kubernetes.io/enforce=restricted
kubectl --namespace $NAMESPACE apply --filename provider.yaml`

const providerManifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: provider}
spec:
  selector: {matchLabels: {app: provider}}
  template:
    metadata: {labels: {app: provider}}
    spec:
      containers:
        - name: provider
          image: %s
          imagePullPolicy: Never
          securityContext: {runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}
---
apiVersion: v1
kind: Service
metadata: {name: provider}
spec: {selector: {app: provider}, ports: [{port: 8000}]}`

func (c *cluster) scale(t *testing.T, runners int) {
	c.set(t, "runner.replicas="+strconv.Itoa(runners))
}

func (c *cluster) runners(t *testing.T) []string {
	return strings.Fields(c.kubectl(t, "get", "pods", "--selector", component("runner"), "--output", "jsonpath={.items[*].status.podIP}"))
}

func (c *cluster) deleteRunner(t *testing.T, address string) {
	require.Contains(t, c.kubectl(t, "delete", "pod", "--field-selector", "status.podIP="+address, "--grace-period=0", "--force"), "warren-runner")
	c.kubectl(t, "rollout", "status", "deployment/warren-runner")
}

func (c *cluster) keys(t *testing.T) string {
	t.Helper()
	return c.kubectl(t, "get", "secrets", "warren-keys", "warren-trial", "--output", "jsonpath={.items[*].data}")
}

func (c *cluster) upgrade(t *testing.T, image string) {
	stores := func() string {
		return c.kubectl(t, "get", "pods", "--selector", "statefulset.kubernetes.io/pod-name", "--output", "jsonpath={.items[*].metadata.uid}")
	}
	keys, before := c.keys(t), stores()
	c.set(t, "images.warren="+image)
	require.Equal(t, keys, c.keys(t))
	require.Equal(t, before, stores(), "no store is restarted")
}

func (c *cluster) recreate(t *testing.T) {
	keys := c.keys(t)
	c.uninstall(t)
	c.set(t)
	require.Equal(t, keys, c.keys(t))
}
