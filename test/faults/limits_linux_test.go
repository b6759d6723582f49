//go:build faults

package faults

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// headroom is what the server may map beyond what it has once it is warm. The test takes about 220 MiB of it.
const headroom = 384 << 20

// capMemory has the kernel refuse the process any more, which a Go program does not survive.
func capMemory(t *testing.T, pid int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(t, err)
	kib, err := strconv.ParseUint(string(regexp.MustCompile(`VmData:\s*(\d+)`).FindSubmatch(status)[1]), 10, 64)
	require.NoError(t, err)
	most := kib<<10 + headroom
	require.NoError(t, unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: most, Max: most}, nil))
}

// pour writes a start, and then a piece over and over until the other side hangs up.
func pour(w io.Writer, start, piece string) {
	pieces := strings.Repeat(piece, 1+(64<<10)/len(piece))
	for _, err := io.WriteString(w, start); err == nil; {
		_, err = io.WriteString(w, pieces)
	}
}

// flooded is a server under a cap, with an agent whose files must survive.
type flooded struct {
	*warrentest.Server
	agent *warrentest.Agent
}

func (f flooded) dial(t *testing.T) net.Conn {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(f.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(warrentest.Patience)))
	return conn
}

// open sends a request, and returns the start of its answer. Go's own client may report the failed write in its place.
func (f flooded) open(t *testing.T, send func(io.Writer)) *http.Response {
	conn := f.dial(t)
	go send(conn)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	return response
}

func (f flooded) head(line string) string {
	return line + " HTTP/1.1\r\nHost: warren\r\nAuthorization: Bearer " + f.agent.Token + "\r\n"
}

// endless is a request that states no length, and has a body of one chunk of a terabyte.
func (f flooded) endless(line string) func(io.Writer) {
	return func(w io.Writer) { pour(w, f.head(line)+"Transfer-Encoding: chunked\r\n\r\nffffffffff\r\n", " ") }
}

func (f flooded) whole(line, body string) func(io.Writer) {
	return func(w io.Writer) { fmt.Fprintf(w, "%sContent-Length: %d\r\n\r\n%s", f.head(line), len(body), body) }
}

// bomb is a zip of files of zeros, which unpacks to 900 MiB.
func bomb(t *testing.T) string {
	var zipped strings.Builder
	out, zeros := zip.NewWriter(&zipped), make([]byte, 1<<20)
	first, err := out.Create("0")
	require.NoError(t, err)
	_, err = first.Write(zeros)
	require.NoError(t, cmp.Or(err, out.Close()))
	read, err := zip.NewReader(strings.NewReader(zipped.String()), int64(zipped.Len()))
	require.NoError(t, err)

	zipped.Reset()
	out = zip.NewWriter(&zipped)
	for i := range 900 {
		read.File[0].Name = strconv.Itoa(i)
		require.NoError(t, out.Copy(read.File[0]))
	}
	require.NoError(t, out.Close())
	return zipped.String()
}

// laughs is YAML whose aliases stand for a billion values.
func laughs() string {
	text := "x-0: &a0 [a]\n"
	for i := range 9 {
		text += fmt.Sprintf("x-%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	return text
}

func TestInputFarPastItsLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/v1/chat/completions":
			w.Header().Set("Content-Type", "text/event-stream")
			pour(w, "", `data: {"choices":[{"index":0,"delta":{"content":"`+strings.Repeat("x", 64<<10)+`"}}]}`+"\n\n")
		default:
			w.Header().Set("Content-Type", "application/json")
			pour(w, `{"a":"`, "x")
		}
	}))
	t.Cleanup(site.Close)
	provider := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: provider, Args: []string{"--sandbox=none", "--egress-allow", site.URL}})
	agent := server.Admin().NewAgentIn("bypass", "allow *")
	f := flooded{server, agent}
	agent.Put("kept.md", "Kept.")
	var channel warrenv1.SavedChannel
	agent.Must(http.MethodPost, agent.Path("/channels"), &warrenv1.CreateChannelRequest{
		Kind: "webhook", Config: &warrenv1.ChannelConfig{Name: "a", Settings: map[string]string{"replyUrl": site.URL}},
	}, &channel)
	conversation := agent.NewConversation()
	stillServes := func(t *testing.T) {
		agent := agent.For(agent.Via(t, f.URL))
		provider.Queue(fake.Say("Still here."))
		require.Equal(t, "Still here.", (&warrentest.Conversation{Agent: agent, ID: conversation.ID}).Ask("Hello").Text)
		require.Equal(t, "Kept.", agent.File("kept.md"))
	}
	stillServes(t)
	capMemory(t, server.PID())

	api, ofAgent, objects := "POST /api/v1", "POST /api/v1"+agent.Path(""), strings.Repeat("{},", 2_700_000)+"{}"
	description, err := json.Marshal([]byte("openapi: 3.0.0\n" + laughs() + "paths: {/a: {get: {parameters: *a9}}}\n"))
	require.NoError(t, err)
	for _, test := range []struct {
		name   string
		send   func(io.Writer)
		status int
		why    string
	}{
		{"a URL without end", func(w io.Writer) { pour(w, "GET /api/v1/agents?query=", "x") }, 431, "Too Large"},
		{"headers without end", func(w io.Writer) { pour(w, f.head("GET /api/v1/me"), "A: b\r\n") }, 431, "Too Large"},
		{"a login without end", f.endless(api + "/auth/login"), 413, "16 KiB"},
		{"a message without end", f.endless(api + conversation.Path("/messages")), 413, "8 MiB"},
		{"a file without end", f.endless("PUT /api/v1" + agent.Path("/files/kept.md")), 413, "100 MiB"},
		{"a zip without end", f.endless(ofAgent + "/import"), 413, "256 MiB"},
		{"a webhook without end", f.endless("POST /hooks/" + channel.GetId()), 413, "16 MiB"},
		{"a completion without end", f.endless("POST /v1/chat/completions"), 413, "64 MiB"},
		{"millions of values", f.whole(api+"/agents", `{"rules":[`+objects+`]}`), 413, "250000 JSON values"},
		{"millions of values for a webhook", f.whole("POST /hooks/"+channel.GetId(), `{"files":[`+objects+`]}`), 413, "250000 JSON values"},
		{"deep values, many times", f.whole("POST /v1/chat/completions", `{"stop":[`+strings.Repeat(strings.Repeat(`{"":`, 5000)+"1"+strings.Repeat("}", 5000)+",", 400)+`1]}`), 413, "250000 JSON values"},
		{"deep JSON", f.whole("POST /v1/chat/completions", `{"stop":`+strings.Repeat("[", 200_000)), 400, "depth"},
		{"a deep config", f.whole(ofAgent+"/mcp-servers", `{"config":"`+strings.Repeat("[", 2_000_000)+`"}`), 400, "nested more than 200"},
		{"a field that a runner can't be sent", f.whole(api+"/sketches", `{"wish":"`+strings.Repeat("x", 7<<20)+`"}`), 413, "too large"},
		{"YAML that multiplies", f.whole(ofAgent+"/openapi-readings", `{"content":`+string(description)+`}`), 400, "alias"},
		{"a zip that multiplies", f.whole(ofAgent+"/import", bomb(t)), 413, "over 100 times"},
	} {
		t.Run(test.name, func(t *testing.T) {
			response := f.open(t, test.send)
			defer response.Body.Close()
			answer, _ := io.ReadAll(response.Body) // The server may reset a connection that goes on sending.
			require.Equal(t, test.status, response.StatusCode, "%s", answer)
			require.Contains(t, string(answer), test.why)
			stillServes(t)
		})
	}

	t.Run("a tool's answer without end", func(t *testing.T) {
		agent := agent.Via(t, f.URL).NewAgentIn("bypass", "allow *")
		agent.Put("skills/a/SKILL.md", "---\n"+laughs()+"description: *a9\n---\nDo it.")
		agent.Put("tools.json", fmt.Sprintf(`{"httpTools": {"a": {"url": %q, "operations": {"get": {"method": "GET", "path": "/"}}}}, "mcpServers": {"b": {"url": %[1]q}}}`, site.URL))
		provider.Queue(fake.CallTool("web_fetch", `{"url":"`+site.URL+`"}`), fake.CallTool("api__a__get", "{}"), fake.CallTool("mcp__b__unavailable", "{}"), fake.Say("Done."))
		results := agent.NewConversation().Ask("Go").Results
		for i, why := range []string{"5 MiB", "5 MiB", "16 MiB"} {
			require.Contains(t, results[i].GetText(), why)
		}
		stillServes(t)
	})

	t.Run("a model's answer without end", func(t *testing.T) {
		var endless warrenv1.Model
		agent := agent.For(agent.Via(t, f.URL))
		agent.Must(http.MethodPost, "/models", &warrenv1.CreateModelRequest{Config: &warrenv1.ModelConfig{Provider: "openai", Model: "endless", BaseUrl: site.URL + "/v1"}}, &endless)
		other := agent.NewConversation()
		require.Contains(t, other.Ended(other.SendMessage(&warrenv1.SendMessageRequest{Text: "Go", ModelId: &endless.Id})).Failure.GetMessage(), "8 MiB")
		stillServes(t)
	})

	t.Run("too many agents", func(t *testing.T) {
		_, err := server.Database().ExecContext(t.Context(), `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
			INSERT INTO agents (id, owner_id, name, description, name_key, description_key, created_at) SELECT i, $1, '', '', '', '', 0 FROM n`, agent.User.ID)
		require.NoError(t, err)
		require.Contains(t, agent.Via(t, f.URL).Refused(http.StatusConflict, http.MethodPost, "/agents", `{"name":"a"}`).Message, "at most 2000 agents")
		stillServes(t)
	})

	t.Run("too many streams", func(t *testing.T) {
		other := server.Member("other").NewAgent("").NewConversation()
		watch := flooded{server, other.Agent}.whole("GET /api/v1"+other.Path("/events"), "")
		for range 2000 {
			require.Equal(t, http.StatusOK, f.open(t, watch).StatusCode) //nolint:bodyclose // Its connection is closed.
		}
		require.Contains(t, other.Agent.Refused(http.StatusTooManyRequests, http.MethodGet, other.Path("/events"), "").Message, "at most 2000 event streams")
		stillServes(t)
	})
}

func TestOneUsersLargeRequestsTakeOnlyAShareOfMemory(t *testing.T) {
	t.Parallel()
	provider := fake.Start(t)
	provider.Respond(func(fake.Request) fake.Reply { return fake.Say("OK") })
	server := warrentest.Start(t, warrentest.Options{Model: provider, Args: []string{"--sandbox=none"}})
	ada, ben := flooded{server, server.Admin().NewAgent("")}, flooded{server, server.Member("ben").NewAgent("")}
	// Over half of a share, and more than sockets buffer.
	large := func(f flooded, text string) func(io.Writer) {
		return f.whole("POST /v1/chat/completions", `{"model":"`+f.agent.ID+`","messages":[{"role":"user","content":"`+text+`"}]`+strings.Repeat(" ", 33<<20)+"}")
	}
	status := func(f flooded) int {
		response := f.open(t, large(f, "Quick"))
		defer response.Body.Close()
		return response.StatusCode
	}

	var request bytes.Buffer
	large(ada, "Slow")(&request)
	slow := ada.dial(t)
	_, err := slow.Write(request.Next(request.Len() - 1))
	require.NoError(t, err)
	require.Equal(t, http.StatusTooManyRequests, status(ada))
	require.Equal(t, http.StatusOK, status(ben))
	ada.agent.Put("large.md", strings.Repeat("Uploads have their own room. ", 10_000))

	long := fake.Say("OK")
	long.Hold = fake.NewHold()
	provider.Queue(long)
	_, err = request.WriteTo(slow)
	require.NoError(t, err)
	warrentest.Await(t, "the slow request's run", long.Hold.Reached())
	require.Equal(t, http.StatusOK, status(ada), "a request gives up its room once its run has begun")
}
