package compose

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/compose-spec/compose-go/v2/cli"
	"github.com/compose-spec/compose-go/v2/types"
	"github.com/stretchr/testify/require"

	"warren/pkg/model/provider"
)

var (
	stateful = []string{"connector", "gateway", "runner"}
	warren   = append([]string{"sandbox"}, stateful...)
	stores   = []string{"nats", "postgres", "redis", "s3"}
)

// load reads the file with only these variables set.
func load(t *testing.T, env ...string) *types.Project {
	t.Helper()
	options, err := cli.NewProjectOptions([]string{"../../docker-compose.yml"}, cli.WithEnv(env), cli.WithDefaultProfiles())
	require.NoError(t, err)
	project, err := options.LoadProject(t.Context())
	require.NoError(t, err)
	return project
}

const telemetry = "COMPOSE_PROFILES=telemetry"

// those returns the names of the services of which something holds.
func those(project *types.Project, holds func(types.ServiceConfig) bool) []string {
	return slices.DeleteFunc(project.ServiceNames(), func(name string) bool { return !holds(project.Services[name]) })
}

func mounting(project *types.Project, source string) []string {
	return those(project, func(service types.ServiceConfig) bool {
		return slices.ContainsFunc(service.Volumes, func(volume types.ServiceVolumeConfig) bool { return volume.Source == source })
	})
}

func setting(service types.ServiceConfig, name string) string {
	if value := service.Environment[name]; value != nil {
		return *value
	}
	return ""
}

func TestOnlyTheBalancerIsPublishedAndOnlyOnLoopback(t *testing.T) {
	project := load(t, telemetry)
	require.Equal(t, []string{"balancer"}, those(project, func(s types.ServiceConfig) bool { return len(s.Ports) > 0 || s.NetworkMode == "host" }))
	require.Len(t, project.Services["balancer"].Ports, 1)
	require.Equal(t, "127.0.0.1", project.Services["balancer"].Ports[0].HostIP)
}

func TestOnlyTheSandboxServiceIsNearTheEngine(t *testing.T) {
	project := load(t, telemetry)
	require.Equal(t, []string{"sandbox"}, mounting(project, "/var/run/docker.sock"))
	for name, service := range project.Services {
		require.True(t, service.ReadOnly && !service.Privileged && len(service.CapAdd) == 0, name)
		require.Equal(t, []string{"ALL"}, service.CapDrop, name)
		for _, volume := range service.Volumes {
			if volume.Type == types.VolumeTypeBind && volume.Source != "/var/run/docker.sock" && volume.Source != os.DevNull {
				require.True(t, volume.ReadOnly, "%s mounts %s", name, volume.Source)
				require.Regexp(t, `^/(deploy|charts)/`, strings.TrimPrefix(volume.Source, project.WorkingDir), name)
				_, err := os.Stat(volume.Source)
				require.NoError(t, err, "Docker would make a folder in its place")
			}
		}
	}
}

func TestTheSandboxServiceIsKeptFromTheStoresAndTheKeys(t *testing.T) {
	project := load(t, "WARREN_SECRET_KEY=canary", "WARREN_SPARE_SECRET_KEY=canary", "OPENAI_API_KEY=canary", "WARREN_ADMIN_PASSWORD=canary", "WARREN_OIDC_CLIENT_SECRET=canary")
	sandbox := project.Services["sandbox"]
	for name := range sandbox.Environment {
		require.NotEqual(t, "canary", setting(sandbox, name), name)
	}
	require.NotContains(t, sandbox.Networks, "stores")
	require.True(t, project.Networks["stores"].Internal)
	for _, store := range stores {
		require.Equal(t, []string{"stores"}, slices.Collect(maps.Keys(project.Services[store].Networks)))
	}
}

func TestSeaweedFSIsReachedOnlyThroughItsProxy(t *testing.T) {
	project := load(t, telemetry)
	require.Equal(t, []string{"seaweedfs"}, mounting(project, "s3"))
	require.Equal(t, "none", project.Services["seaweedfs"].NetworkMode)
	require.Equal(t, []string{"s3", "seaweedfs"}, mounting(project, "s3-socket"))
}

func TestBackupsAndUploadsAreNotSpooledToMemory(t *testing.T) {
	project := load(t)
	require.Empty(t, project.Volumes["spool"].DriverOpts)
	for _, name := range []string{"gateway", "runner"} {
		service := project.Services[name]
		require.Empty(t, service.Tmpfs, name)
		require.True(t, slices.ContainsFunc(service.Volumes, func(v types.ServiceVolumeConfig) bool { return v.Source == "spool" && v.Target == "/tmp" }), name)
	}
}

func TestNoPasswordIsFixed(t *testing.T) {
	secret := regexp.MustCompile(`(PASSWORD|SECRET|KEY|TOKEN)$`)
	for name, service := range load(t, telemetry).Services {
		for variable := range service.Environment {
			if secret.MatchString(variable) {
				require.Empty(t, setting(service, variable), "%s of %s", variable, name)
			}
			require.NotRegexp(t, `://\S*@`, setting(service, variable))
		}
	}
}

func TestEveryImageIsASetting(t *testing.T) {
	var env []string
	for name := range strings.FieldsSeq("_ _SANDBOX_ _BALANCER_ _POSTGRES_ _S3_ _NATS_ _REDIS_ _PROMETHEUS_ _TEMPO_ _GRAFANA_") {
		env = append(env, "WARREN"+name+"IMAGE=mine")
	}
	require.Empty(t, those(load(t, append(env, telemetry)...), func(s types.ServiceConfig) bool { return s.Image != "mine" }))
}

func TestWhatIsBuiltHereIsNeverPulled(t *testing.T) {
	project := load(t)
	require.ElementsMatch(t, append([]string{"sandbox-image"}, warren...), those(project, func(s types.ServiceConfig) bool { return s.PullPolicy == types.PullPolicyNever }))
}

func TestSettingsPassThrough(t *testing.T) {
	project := load(t, "https_proxy=http://proxy:3128", "NO_PROXY=.corp", "WARREN_CA_FILE=/etc/corp.pem", "WARREN_PUBLIC_URL=https://warren.example",
		"WARREN_SANDBOX_IMAGES=r-base:4")
	require.Equal(t, "r-base:4", setting(project.Services["sandbox"], "WARREN_SANDBOX_IMAGES"))
	require.ElementsMatch(t, warren, mounting(project, "/etc/corp.pem"))
	for _, name := range warren {
		service := project.Services[name]
		require.Equal(t, "/etc/warren/ca.pem", setting(service, "WARREN_CA_FILE"))
		require.Equal(t, "http://proxy:3128", setting(service, "HTTPS_PROXY"))
		require.Subset(t, strings.Split(setting(service, "NO_PROXY"), ","), []string{"s3", ".corp"})
	}
	for _, name := range stateful {
		service := project.Services[name]
		require.Equal(t, "https://warren.example", setting(service, "WARREN_PUBLIC_URL"))
		for _, preset := range provider.Presets() {
			// All that matters is which variables it looks at.
			_, _, _ = provider.FromEnvironment(preset.ID+":model", func(variable string) string {
				require.Contains(t, service.Environment, variable, name)
				return ""
			})
		}
	}
}

func TestNothingIsExportedUnlessAskedFor(t *testing.T) {
	plain, observed := load(t), load(t, telemetry)
	require.Equal(t, []string{"grafana", "prometheus", "tempo"}, plain.DisabledServiceNames())
	for _, name := range warren {
		require.Empty(t, setting(plain.Services[name], "OTEL_EXPORTER_OTLP_ENDPOINT"))
		require.Equal(t, "http://tempo:4318", setting(observed.Services[name], "OTEL_EXPORTER_OTLP_ENDPOINT"))
	}
}

func TestServicesAreCheckedDrainedAndScalable(t *testing.T) {
	project := load(t)
	require.Equal(t, []string{"sandbox-image", "secrets"}, those(project, func(s types.ServiceConfig) bool { return s.HealthCheck == nil }))
	require.Equal(t, []string{"sandbox"}, those(project, func(s types.ServiceConfig) bool { return s.ContainerName != "" }))
	require.Equal(t, 2, *project.Services["gateway"].Deploy.Replicas)
	require.Contains(t, project.Services["gateway"].Command, "--runners=dns:///runner:9090")
	require.Greater(t, time.Duration(*project.Services["runner"].StopGracePeriod), 25*time.Second, "the default of --grace")
}

// generate runs the script of the service "secrets" on folders in place of its volumes.
func generate(t *testing.T, project *types.Project, volumes string) (string, error) {
	t.Helper()
	var script []byte
	for _, volume := range project.Services["secrets"].Volumes {
		if volume.Type == types.VolumeTypeBind {
			var err error
			script, err = os.ReadFile(volume.Source)
			require.NoError(t, err)
			continue
		}
		require.NoError(t, os.MkdirAll(filepath.Join(volumes, volume.Target), 0o700))
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", strings.NewReplacer("/secrets/", "secrets/", "/for/", "for/", "/var/", "var/").Replace(string(script)))
	command.Dir = volumes
	said, err := command.CombinedOutput()
	return string(said), err
}

// known returns the generated secrets that are anywhere in a service's volumes, by name.
func known(t *testing.T, project *types.Project, volumes, service string) map[string]string {
	t.Helper()
	read := func(folder string) map[string]string {
		files, err := os.ReadDir(filepath.Join(volumes, folder))
		require.NoError(t, err)
		contents := map[string]string{}
		for _, file := range files {
			content, err := os.ReadFile(filepath.Join(volumes, folder, file.Name()))
			require.NoError(t, err)
			contents[file.Name()] = strings.TrimSpace(string(content))
		}
		return contents
	}
	var visible []string
	for _, volume := range project.Services["secrets"].Volumes {
		if volume.Source != "postgres" && volume.Type == types.VolumeTypeVolume && slices.Contains(mounting(project, volume.Source), service) {
			visible = slices.AppendSeq(visible, maps.Values(read(volume.Target)))
		}
	}
	secrets := read("secrets")
	maps.DeleteFunc(secrets, func(_, value string) bool { return !strings.Contains(strings.Join(visible, "\n"), value) })
	return secrets
}

func TestSecretsAreMadeOnceAndEachServiceSeesItsOwn(t *testing.T) {
	project, volumes := load(t, telemetry), t.TempDir()
	said, err := generate(t, project, volumes)
	require.NoError(t, err, said)
	state := "secret-key postgres s3 nats redis "
	needs := map[string]string{
		"gateway": state, "connector": state, "runner": state + "sandbox-key", "sandbox": "sandbox-key",
		"postgres": "postgres", "seaweedfs": "s3", "nats": "nats", "redis": "redis", "grafana": "grafana",
		"secrets": state + "sandbox-key grafana",
	}
	for name := range project.Services {
		require.ElementsMatch(t, strings.Fields(needs[name]), slices.Collect(maps.Keys(known(t, project, volumes, name))), name)
	}
	first := known(t, project, volumes, "secrets")
	require.Regexp(t, "^[0-9a-f]{64}$", first["secret-key"])

	require.NoError(t, os.Mkdir(filepath.Join(volumes, "var/lib/postgresql/data/cluster"), 0o700))
	said, err = generate(t, project, volumes)
	require.NoError(t, err, said)
	require.Equal(t, first, known(t, project, volumes, "secrets"))

	key := filepath.Join(volumes, "secrets/secret-key")
	require.NoError(t, os.Remove(key))
	said, err = generate(t, project, volumes)
	require.Error(t, err)
	require.Contains(t, said, "No new ones were made")
	require.NoFileExists(t, key)
}
