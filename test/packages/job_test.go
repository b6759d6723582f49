//go:build packages

package packages

import (
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// run returns what a program that has to succeed printed.
func run(t *testing.T, folder string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), arguments[0], arguments[1:]...)
	command.Dir, command.Stderr = folder, t.Output()
	output, err := command.Output()
	require.NoError(t, err, "%s: %s", arguments, output)
	return strings.TrimSpace(string(output))
}

// doTheMainJob serves from an empty folder, signs in, loads the console, and has an agent write a file.
func doTheMainJob(t *testing.T, binary, version string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.Contains(t, run(t, "", binary, "version"), "warren "+version+" ")
	model := fake.Start(t)
	serve := []string{"serve", "--listen=127.0.0.1:0", "--data=state", "--admin-password", warrentest.Password}
	ready, err := warrentest.RunBinary(t, binary, serve, warrentest.ModelEnv(model)).Await(warrentest.Context(t), `is ready at (\S+)\n`)
	require.NoError(t, err)

	page, _ := get(t, ready[1])
	script := regexp.MustCompile(`src="(/assets/[^"]+\.js)"`).FindStringSubmatch(page)
	require.NotNil(t, script, page)
	_, mediaType := get(t, ready[1]+script[1])
	require.Contains(t, mediaType, "javascript")

	agent := warrentest.Anonymous(t, ready[1]).As("admin").NewAgent("")
	model.Queue(fake.CallTool("write_file", `{"path":"a.md","content":"Written"}`), fake.Say("Done."))
	agent.NewConversation().Ask("Write it")
	require.Equal(t, "Written", agent.File("a.md"))
}

func get(t *testing.T, url string) (body, mediaType string) {
	t.Helper()
	request, err := http.NewRequestWithContext(warrentest.Context(t), http.MethodGet, url, nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode, url)
	content, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(content), response.Header.Get("Content-Type")
}
