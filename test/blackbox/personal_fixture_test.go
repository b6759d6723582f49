package blackbox

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/process"
	"warren/test/warrentest"
)

// laptop is `warren local` in a home folder of its own, with a model that could be llama.cpp's.
type laptop struct {
	*process.Process
	t                       *testing.T
	model                   *fake.Server
	home, folder, downloads localFolder
	agent                   *warrentest.Agent
	// state is the folder that it names as the token's.
	state string
}

// newLaptop has yet to be started.
func newLaptop(t *testing.T, files zipped) *laptop {
	t.Parallel()
	home, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	l := &laptop{t: t, model: fake.Start(t), home: localFolder{t, home}}
	l.folder, l.downloads = localFolder{t, filepath.Join(home, "assistant")}, localFolder{t, filepath.Join(home, "Downloads")}
	require.NoError(t, os.Mkdir(l.folder.path, 0o755))
	require.NoError(t, os.Mkdir(l.downloads.path, 0o755))
	l.folder.write(files)
	return l
}

func (l *laptop) launch(flags ...string) *process.Process {
	return warrentest.Run(l.t,
		slices.Concat([]string{"local", l.folder.path, "--data", l.home.at(".warren"), "--allow", l.downloads.path, "--lease=2s"}, flags),
		[]string{"HOME=" + l.home.path, "WARREN_MODEL=llamacpp:fake", "LLAMACPP_BASE_URL=" + l.model.URL, "LLAMACPP_API_KEY=key-of-the-model", "EDITOR=ed"})
}

func (l *laptop) start(flags ...string) *laptop {
	l.t.Helper()
	l.Process = l.launch(flags...)
	printed, err := l.Await(warrentest.Context(l.t), `(?s)#token=(\S+).*WARREN_URL=(\S+) WARREN_TOKEN_FILE='(.*)/token'\n  warren chat (\S+)\n`)
	require.NoError(l.t, err)
	l.agent, l.state = &warrentest.Agent{User: warrentest.Anonymous(l.t, printed[2]).Bearing(printed[1]), ID: printed[4]}, printed[3]
	return l
}

func (l *laptop) stop() {
	l.t.Helper()
	l.Signal(syscall.SIGTERM)
	code, err := l.Wait(warrentest.Context(l.t))
	require.NoError(l.t, err)
	require.Zero(l.t, code)
}

// refused returns what a command that must fail printed.
func refused(t *testing.T, command *process.Process) string {
	t.Helper()
	code, err := command.Wait(warrentest.Context(t))
	require.NoError(t, err)
	require.NotZero(t, code, command.Output())
	return command.Output()
}

func (l *laptop) status() *warrenv1.Personal {
	l.t.Helper()
	var status warrenv1.Personal
	l.agent.Must(http.MethodGet, "/personal", nil, &status)
	return &status
}

// grant grants all that the folder wishes for, and returns what the person was shown.
func (l *laptop) grant() (shown []string) {
	l.t.Helper()
	var request warrenv1.GrantWishesRequest
	for _, wish := range l.status().GetWishes() {
		request.Ids, shown = append(request.Ids, wish.GetId()), append(shown, wish.GetText())
	}
	l.agent.Must(http.MethodPost, "/personal/grant", &request, nil)
	return shown
}

// does makes calls that must not ask, and returns what the model was told.
func (l *laptop) does(calls ...fake.Reply) []string {
	l.t.Helper()
	return results(l.agent.NewConversation(), l.model, calls...)
}

// asks makes a call that must ask, answers it, and returns the request.
func (l *laptop) asks(call fake.Reply, decision string) *warrenv1.Approval {
	l.t.Helper()
	l.model.Queue(call, fake.Say("Done."))
	conversation := l.agent.NewConversation()
	run := conversation.Send("Go")
	asked := conversation.Asked(run)[0]
	l.agent.Decide(asked, decision)
	conversation.Completed(run)
	return asked
}

func (f localFolder) at(name string) string { return filepath.Join(f.path, name) }

func reading(path string) fake.Reply { return calling("read_file", map[string]any{"path": path}) }

const bypassing = `{"permissions": {"mode": "bypass"}}`
