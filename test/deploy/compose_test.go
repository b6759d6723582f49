//go:build deploy

package deploy

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

// compose is a project made from docker-compose.yml as it is.
type compose struct {
	project string
	// env is what its operator has set. A later entry replaces an earlier one.
	env []string
}

func TestCompose(t *testing.T) {
	c, built := &compose{}, buildImages(t)
	admin := play(t, c, built)

	t.Run("a client can't choose its address", func(t *testing.T) {
		admin := admin.Via(t, admin.URL)
		admin.Must(http.MethodPost, "/users", &warrenv1.CreateUserRequest{Username: "ada", Password: warrentest.Password}, nil, "X-Forwarded-For", "192.0.2.1")
		var audit warrenv1.ListAuditResponse
		admin.Must(http.MethodGet, "/audit", nil, &audit)
		// Docker relays a port on loopback from the machine's own address in the network.
		machine := docker(t, "network", "inspect", "--format", "{{(index .IPAM.Config 0).Gateway}}", c.project+"_edge")
		require.Equal(t, machine, audit.GetEntries()[0].GetAddress())
	})
	t.Run("the file store writes through to the disk", func(t *testing.T) {
		files := c.run(t, "exec", "-T", "seaweedfs", "find", "/data", "-type", "f", "-exec", "lsattr", "{}", "+")
		require.Regexp(t, `\.dat\b`, files)
		require.Contains(t, files, "/filerldb2/")
		require.NotRegexp(t, `(?m)^[^S ]+ `, files, "each has the attribute S")
	})
	t.Run("the key that is copied out opens a backup", func(t *testing.T) {
		key := c.run(t, "run", "--rm", "-T", "--entrypoint", "cat", "secrets", "/secrets/secret-key")
		c.run(t, "exec", "-T", "runner", "warren", "backup", "/tmp/warren.backup")
		docker(t, "run", "--rm", "--pull", "never", "--network", "none", "--volume", c.project+"_spool:/tmp", "--env", "WARREN_SECRET_KEY="+key,
			built.warren, "restore", "--check", "/tmp/warren.backup")
	})
	t.Run("the file store has one port, which refuses a stranger", func(t *testing.T) {
		require.Equal(t, []string{s3Port}, openPorts(c.run(t, "exec", "-T", "s3", "sh", "-c", listSockets)))
		require.Contains(t, c.run(t, "exec", "-T", "nats", "sh", "-c", "wget -Y off -O - http://s3:8333/warren/ 2>&1; true"), "403 Forbidden")
	})
	t.Run("the stores keep what was acknowledged through a kill", func(t *testing.T) {
		agent := admin.Via(t, admin.URL).NewAgent("")
		content := func(i int) string { return strings.Repeat(strconv.Itoa(i), 1<<i) }
		// The largest takes several parts.
		const files = 23
		for i := range files {
			agent.Put(strconv.Itoa(i), content(files-1-i))
		}
		c.run(t, "kill", "postgres", "seaweedfs", "s3", "nats", "redis")
		c.recreate(t)
		for i := range files {
			require.True(t, content(files-1-i) == agent.File(strconv.Itoa(i)), "file %d differs", i) //nolint:testifylint // Equal would print megabytes.
		}
	})
	t.Run("everything is back after the loss of the volumes", func(t *testing.T) {
		agent := admin.Via(t, admin.URL).As("admin").NewAgentIn("bypass")
		agent.Put("kept.txt", "from before")
		key := c.run(t, "run", "--rm", "-T", "--entrypoint", "cat", "secrets", "/secrets/secret-key")
		backup := filepath.Join(t.TempDir(), "warren.backup")
		c.redirected(t, ">", backup, "exec", "-T", "runner", "warren", "backup", "-")

		c.run(t, "down", "--volumes")
		c.redirected(t, "<", backup, "run", "--rm", "-T", "-e", "WARREN_SPARE_SECRET_KEY="+key, "runner", "restore", "-")
		c.up(t)
		require.Contains(t, agent.For(agent.As("admin")).NewConversation().Ask("run: cat kept.txt").Text, "from before")
	})
}

// arguments names the files, which keeps the checkout's own .env and override out.
func (c *compose) arguments(args []string) []string {
	return slices.Concat([]string{"compose", "--progress", "quiet", "--project-name", c.project, "--env-file", os.DevNull,
		"--file", "docker-compose.yml", "--file", "test/deploy/provider.compose.yml"}, args)
}

func (c *compose) run(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, c.env, "docker", c.arguments(args)...)
}

// redirected is run with a shell's < or >.
func (c *compose) redirected(t *testing.T, operator, file string, args ...string) {
	t.Helper()
	output(t, c.env, "bash", append([]string{"-c", `docker "$@" ` + operator + ` "$0"`, file}, c.arguments(args)...)...)
}

func (c *compose) up(t *testing.T, args ...string) {
	t.Helper()
	c.run(t, append([]string{"up", "--detach", "--wait", "--no-build", "--pull", "never"}, args...)...)
}

func (c *compose) install(t *testing.T, built images) (url, providerURL string) {
	// The default socket may be another engine's.
	socket, local := strings.CutPrefix(os.Getenv("DOCKER_HOST"), "unix://")
	require.True(t, local, "DOCKER_HOST must be unix:///path, since the services mount that socket and files of this checkout")
	port := cmp.Or(os.Getenv("WARREN_TEST_PORT"), "18080")
	c.project = built.name
	c.env = append(dockerEnv(t),
		"WARREN_IMAGE="+built.warren, "WARREN_SANDBOX_IMAGE="+built.sandbox, "PROVIDER_IMAGE="+built.provider,
		"WARREN_DOCKER_SOCKET="+socket, "WARREN_PORT="+port, "WARREN_ADMIN_PASSWORD="+warrentest.Password,
		"WARREN_TRUSTED_PROXIES=198.51.100.0/24, 203.0.113.7")
	for store, image := range built.stores {
		c.env = append(c.env, stores[store]+"="+image)
	}
	t.Cleanup(func() {
		defer c.run(t, "down", "--volumes")
		if t.Failed() {
			t.Log(c.run(t, "logs", "--tail", "15"))
		}
	})
	c.up(t)
	return "http://127.0.0.1:" + port, "http://provider:8000/v1"
}

func (c *compose) scale(t *testing.T, runners int) {
	c.up(t, "--scale", "runner="+strconv.Itoa(runners))
}

// containers returns a service's, by what a template of `docker inspect` makes of each.
func (c *compose) containers(t *testing.T, service, template string) (ids, values []string) {
	t.Helper()
	ids = strings.Fields(c.run(t, "ps", "--quiet", service))
	return ids, strings.Fields(docker(t, append([]string{"inspect", "--format", template}, ids...)...))
}

func (c *compose) runnersByAddress(t *testing.T) (ids, addresses []string) {
	return c.containers(t, "runner", `{{(index .NetworkSettings.Networks "`+c.project+`_stores").IPAddress}}`)
}

func (c *compose) runners(t *testing.T) []string {
	_, addresses := c.runnersByAddress(t)
	return addresses
}

func (c *compose) deleteRunner(t *testing.T, address string) {
	ids, addresses := c.runnersByAddress(t)
	require.Contains(t, addresses, address)
	docker(t, "rm", "--force", ids[slices.Index(addresses, address)])
	c.scale(t, len(ids))
}

func (c *compose) upgrade(t *testing.T, image string) {
	c.env = append(c.env, "WARREN_IMAGE="+image)
	c.up(t)
	for _, service := range []string{"gateway", "runner", "sandbox", "connector"} {
		_, running := c.containers(t, service, "{{.Config.Image}}")
		require.Equal(t, []string{image}, slices.Compact(running), service)
	}
}

func (c *compose) recreate(t *testing.T) {
	c.run(t, "down")
	c.up(t)
}
