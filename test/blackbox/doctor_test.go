package blackbox

import (
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/store/storetest"
	"warren/test/corporate"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

var failedCheck = regexp.MustCompile(`(?m)^FAIL  (.{12})  (.+)\n +Fix: .+$`)

// diagnose requires that these checks fail, each with some words and a fix, and no other.
func (o operator) diagnose(failures map[string]string, args ...string) string {
	o.t.Helper()
	report, _ := o.run(min(len(failures), 1), nil, append([]string{"doctor"}, args...)...)
	found := failedCheck.FindAllStringSubmatch(report, -1)
	require.Len(o.t, found, len(failures), report)
	for _, failure := range found {
		require.Contains(o.t, failures, strings.TrimSpace(failure[1]), report)
		assert.Contains(o.t, failure[2], failures[strings.TrimSpace(failure[1])])
	}
	assert.NotRegexp(o.t, `the-secret|not-a-secret|key-from-the-environment|diagnosis`, report)
	return report
}

func awaitHeartbeat(t *testing.T, database *sql.DB) {
	t.Helper()
	require.Eventually(t, func() bool {
		return database.QueryRowContext(t.Context(), "SELECT 1 FROM runners").Scan(new(int)) == nil
	}, warrentest.Patience, 20*time.Millisecond)
}

func TestDoctorOnAnEmbeddedServer(t *testing.T) {
	t.Parallel()
	model := fake.Start(t, fake.RequireKey(profileKey))
	server := warrentest.Start(t, warrentest.Options{Args: []string{"--lease=10m"}})
	awaitHeartbeat(t, server.Database())
	admin := server.Admin()
	addModel(admin, "openai", model, "")
	admin.NewAgent("").Put("my-diagnosis.md", "Private")
	patient := "WARREN_CHECK_TIMEOUT=" + warrentest.Patience.String()
	shell := operator{t, []string{"WARREN_DATA=" + server.Data, patient}}

	report := shell.diagnose(nil)
	assert.Contains(t, report, "a command ran: embedded (bubblewrap)")
	assert.Contains(t, report, "openai:openai-model answered")

	asked := len(model.Requests())
	assert.Regexp(t, `skip +model`, shell.diagnose(nil, "--skip=model,sandbox"))
	assert.Len(t, model.Requests(), asked)

	server.Stop()
	lost, err := filepath.Glob(filepath.Join(server.Data, "blobs/users/*/agents/*/my-diagnosis*"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(lost[0]))
	require.NoError(t, os.Remove(filepath.Join(server.Data, "secret.key")))
	shell.with(warrentest.ModelEnv(model)...).with("PATH="+t.TempDir()).diagnose(map[string]string{
		"network": "no PEM certificate", "secret key": "secret.key is missing", "runners": "none is alive",
		"sandbox": "no PEM certificate", "model": "openai:fake", "files": "1 of ",
	}, "--ca-file", os.DevNull)
	assert.NoFileExists(t, filepath.Join(server.Data, "secret.key"))

	empty := t.TempDir()
	shell.with("PATH="+t.TempDir()).diagnose(map[string]string{
		"database": "has no Warren database", "secret key": "is missing", "blob store": "no such file", "sandbox": "commands can't be run",
	}, "--data", empty)
	made, err := os.ReadDir(empty)
	require.NoError(t, err)
	assert.Empty(t, made)
}

func TestDoctorOnACluster(t *testing.T) {
	t.Parallel()
	database, s3, nats := storetest.PostgresURL(t), servers.S3(t).Start(), servers.NATS(t).Start()
	redis, sandboxes := servers.Redis(t, "--requirepass", "the-secret").Start(), warrentest.FreeAddress(t)
	shell := operator{t, append(warrentest.ModelEnv(fake.Start(t)),
		"WARREN_DATABASE_URL="+database, "WARREN_BLOB_URL="+s3.URL, "WARREN_NATS_URL="+nats.URL, "WARREN_REDIS_URL=redis://:the-secret@"+redis.Address,
		"WARREN_SECRET_KEY="+strings.Repeat("the-secret", 4), "WARREN_SANDBOXES="+sandboxes, "WARREN_SANDBOX_KEY="+strings.Repeat("s", 32),
		"WARREN_CHECK_TIMEOUT="+warrentest.Patience.String())}

	// A second look shows that the first created nothing.
	for range 2 {
		shell.diagnose(map[string]string{"database": "has no Warren database", "blob store": "there is no bucket", "sandbox": sandboxes})
	}
	for _, service := range [][]string{{"sandbox", "--listen", sandboxes}, {"runner", "--listen=127.0.0.1:0", "--lease=10m"}} {
		_, err := warrentest.Run(t, service, shell.env).Await(warrentest.Context(t), "is ready")
		require.NoError(t, err)
	}
	postgres, err := sql.Open("pgx", database)
	require.NoError(t, err)
	defer postgres.Close()
	awaitHeartbeat(t, postgres)
	assert.Equal(t, 9, strings.Count(shell.diagnose(nil), "\nok "))

	shell.diagnose(map[string]string{
		"secret key": "not the key", "blob store": "not where the database's files are", "Redis": "WRONGPASS", "sandbox": "refused",
	}, "--secret-key", strings.Repeat("x", 32), "--blob-url", "file://"+t.TempDir(),
		"--redis-url", "redis://:not-the-secret@"+redis.Address, "--sandbox-key", strings.Repeat("x", 32))
	shell.diagnose(map[string]string{"database": "takes no writes", "blob store": "bucket files"},
		"--database-url", database+"&default_transaction_read_only=on", "--blob-url", strings.Replace(s3.URL, "not-a-secret", "not-the-secret", 1))

	require.NoError(t, storetest.Exec(t.Context(), database, "UPDATE installation SET oldest_generation = 99"))
	nats.Crash()
	redis.Crash()
	shell.diagnose(map[string]string{"database": "too old", "NATS": "server 1 of 1", "Redis": "refused"})

	// On a slow machine other checks may run out of so short a time too.
	s3.Freeze()
	report, _ := shell.run(1, nil, "doctor", "--check-timeout=1s")
	assert.Regexp(t, `FAIL +blob store .*(no answer within 1s|deadline exceeded)`, report)
}

// Only the proxy knows the hosts of the blob store and the model, and only --ca-file any certificate.
func TestOperatorsCommandsInACorporateNetwork(t *testing.T) {
	t.Parallel()
	server, file := warrentest.Start(t, warrentest.Options{}), filepath.Join(t.TempDir(), "warren.backup")
	server.Admin().NewAgent("Be brief.")
	laptop, key := operatorOf(t, server)
	laptop.must("backup", file)
	server.Kill()
	network, model := corporate.Start(t), fake.Start(t)
	shell := operator{t, slices.Concat(network.Env(), storesIn(t, network), warrentest.ModelEnv(model), []string{
		"WARREN_CA_FILE=" + network.CAFile, "WARREN_SECRET_KEY=" + key, "WARREN_CHECK_TIMEOUT=" + warrentest.Patience.String(),
		"OPENAI_BASE_URL=" + network.Publish("models", addressOf(t, model.URL)) + "/v1",
	})}

	shell.must("restore", file)
	shell.must("backup", file)

	assert.Regexp(t, `(?s)ok +model.*ok +files`, shell.diagnose(map[string]string{"runners": "none is alive"}))
	report, _ := laptop.with("HTTPS_PROXY=http://ada:the-secret#1@127.0.0.1:1").run(1, nil, "doctor", "--skip=sandbox,model")
	assert.Regexp(t, `FAIL +network +HTTPS_PROXY: must be`, report)
	assert.NotContains(t, report, "the-secret")
}
