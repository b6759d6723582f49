//go:build deploy

package deploy

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

// variable returns a setting that must not have a default.
func variable(t *testing.T, name, meaning string) string {
	t.Helper()
	value := os.Getenv(name)
	require.NotEmpty(t, value, "set %s to %s", name, meaning)
	return value
}

// output runs a program in the root of the checkout, with env as its whole
// environment. It works in a cleanup too, when the test's context has ended.
func output(t *testing.T, env []string, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 15*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.Stderr = warrentest.Root(), env, &stderr
	stdout, err := command.Output()
	require.NoError(t, err, "%s %s\n%s%s", program, strings.Join(args, " "), stdout, &stderr)
	return strings.TrimSpace(string(stdout))
}

// inherited returns those of the variables that are set, as an environment.
func inherited(names ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return !slices.Contains(names, name)
	})
}

// dockerEnv keeps the caller's provider keys, proxies and Docker context away from an installation.
func dockerEnv(t *testing.T) []string {
	t.Helper()
	variable(t, "DOCKER_HOST", "the Docker engine to test on")
	return inherited("PATH", "HOME", "DOCKER_HOST", "DOCKER_CONFIG", "DOCKER_BUILDKIT")
}

func docker(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, dockerEnv(t), "docker", args...)
}

// present fails unless the engine has the image, so that nothing later asks a registry for it.
func present(t *testing.T, image, setting string) string {
	t.Helper()
	inspect := exec.CommandContext(t.Context(), "docker", "image", "inspect", "--format", "{{.Id}}", image)
	inspect.Env = dockerEnv(t)
	said, err := inspect.CombinedOutput()
	require.NoError(t, err, "%sThese tests pull nothing: pull %s, or set %s to an image that the engine has", said, image, setting)
	return image
}

// thirdParty returns the image that a variable names, or else its default in docker-compose.yml.
func thirdParty(t *testing.T, setting string) string {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(warrentest.Root(), "docker-compose.yml"))
	require.NoError(t, err)
	fallback := regexp.MustCompile(`\$\{` + setting + `:-([^}]+)\}`).FindSubmatch(file)
	require.NotNil(t, fallback, setting)
	return present(t, cmp.Or(os.Getenv(setting), string(fallback[1])), setting)
}

// stores has the variable for each third-party image, by its key in the chart's images.
var stores = map[string]string{
	"postgres": "WARREN_POSTGRES_IMAGE", "nats": "WARREN_NATS_IMAGE", "redis": "WARREN_REDIS_IMAGE",
	"s3": "WARREN_S3_IMAGE", "haproxy": "WARREN_BALANCER_IMAGE",
}

// images are on the engine at DOCKER_HOST until the test ends.
type images struct {
	// name is this test's own, and fit for a project or a namespace. It is also each image's tag.
	name string
	// warren is installed first, and next is the upgrade.
	warren, next string
	// provider listens on port 8000, and needs no arguments, variables or files.
	provider string
	sandbox  string
	// stores were there before, and stay. They have the keys of [stores].
	stores map[string]string
}

// providerKey is the only one that the provider accepts.
const providerKey = "sk-stored-before-the-upgrade"

func buildImages(t *testing.T) images {
	t.Helper()
	sandbox := present(t, variable(t, "WARREN_TEST_SANDBOX_IMAGE", "an image for sandboxes, such as python:3.13"), "WARREN_TEST_SANDBOX_IMAGE")
	base, given := thirdParty(t, "WARREN_BASE_IMAGE"), map[string]string{}
	for store, setting := range stores {
		given[store] = thirdParty(t, setting)
	}
	linux := append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+docker(t, "version", "--format", "{{.Server.Arch}}"))
	name := "warren-test-" + strings.ToLower(rand.Text()[:8])
	// Images that Warren derives from the sandbox's inherit the label, and go with these.
	label := "warren-test=" + name
	t.Cleanup(func() { docker(t, "image", "prune", "--all", "--force", "--filter", "label="+label) })
	build := func(repository string, args ...string) string {
		image := "warren-test/" + repository + ":" + name
		docker(t, slices.Concat([]string{"build", "--quiet", "--force-rm", "--label", label, "--tag", image}, args)...)
		return image
	}
	// The folders are stable, so that an unchanged program is not linked again.
	compile := func(program, source string) string {
		folder := filepath.Join(warrentest.Root(), ".tools", "test", "image-"+program)
		output(t, linux, "go", "build", "-ldflags", "-s -w", "-o", filepath.Join(folder, program), source)
		return folder
	}
	from := func(folder, dockerfile string) []string {
		file := filepath.Join(t.TempDir(), "Dockerfile")
		require.NoError(t, os.WriteFile(file, []byte(dockerfile), 0o600))
		return []string{"--file", file, folder}
	}

	built := images{name: name, stores: given}
	built.warren = build("warren", "--file", "deploy/Dockerfile", "--target", "prebuilt", "--build-arg", "BASE="+base, compile("warren", "./services/cmd/warren"))
	built.next = build("next", from(t.TempDir(), "FROM "+built.warren+"\nLABEL release=next")...)
	built.sandbox = build("sandbox", from(t.TempDir(), "FROM "+sandbox)...)
	built.provider = build("provider", from(compile("provider", "./test/deploy/provider"),
		"FROM scratch\nCOPY provider /\nUSER 65532:65532\n"+`ENTRYPOINT ["/provider", "-key", "`+providerKey+`"]`)...)
	return built
}
