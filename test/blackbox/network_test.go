package blackbox

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/store/storetest"
	"warren/test/corporate"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

// notLoopback spells an address of this machine so that a proxy is not passed over for it by default.
func notLoopback(address string) string {
	return strings.Replace(address, "127.0.0.1", "0.0.0.0", 1)
}

func addressOf(t *testing.T, rawURL string) string {
	parsed, err := url.Parse(rawURL)
	require.NoError(t, err)
	return parsed.Host
}

// storesIn returns the variables for stores that all have the network's certificate.
func storesIn(t *testing.T, network *corporate.Network) []string {
	database, err := url.Parse(storetest.PostgresURL(t))
	require.NoError(t, err)
	database.Host, database.RawQuery = network.Secure(database.Host), "sslmode=verify-full&sslnegotiation=direct"
	return []string{
		"WARREN_DATABASE_URL=" + database.String(),
		"WARREN_BLOB_URL=s3://warren:not-a-secret@files?endpoint=" + network.Publish("s3", servers.S3(t).Start().Address),
		"WARREN_NATS_URL=tls://" + servers.NATS(t, "--tls", "--tlscert", network.CertFile, "--tlskey", network.KeyFile).Start().Address,
		"WARREN_REDIS_URL=rediss://" + network.Secure(servers.Redis(t).Start().Address),
	}
}

// inbox is a host that keeps the bodies of its requests. Its empty answers cost a gRPC exporter only a warning.
type inbox struct{ bodies sync.Map }

func (i *inbox) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	i.bodies.Store(string(body), true)
}

func (i *inbox) await(t *testing.T, text string) {
	t.Helper()
	awaitThat(t, "a request has "+text, func() bool {
		for body := range i.bodies.Range {
			if strings.Contains(body.(string), text) {
				return true
			}
		}
		return false
	})
}

// postToChannel sends a webhook channel a message from a stranger.
func postToChannel(t *testing.T, hook, secret string) {
	const id, body = "first", `{"sender": {"id": "stranger"}, "text": "Hello"}`
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	require.NoError(t, err)
	now, mac := fmt.Sprint(time.Now().Unix()), hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", id, now, body)
	request, err := http.NewRequestWithContext(warrentest.Context(t), http.MethodPost, hook, strings.NewReader(body))
	require.NoError(t, err)
	request.Header = http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {now}, "Webhook-Signature": {"v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))}}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
}

// Only the proxy knows the hosts, and only --ca-file their certificate, so each call that succeeds has used both.
func TestAClusterInACorporateNetwork(t *testing.T) {
	t.Parallel()
	network, model, exempt := corporate.Start(t), fake.Start(t), newSite(t, hello)
	models, site := network.Publish("models", addressOf(t, model.URL))+"/v1", network.Host("site", http.HandlerFunc(hello))
	issuer := network.Host("id", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"issuer": "https://%s", "authorization_endpoint": "https://%[1]s/authorize", "token_endpoint": "https://%[1]s/token"}`, r.Host)
	}))
	var traces, chat inbox
	gateway, runner, sandbox, connector := warrentest.FreeAddress(t), warrentest.FreeAddress(t), warrentest.FreeAddress(t), warrentest.FreeAddress(t)
	public := network.Publish("warren", gateway)
	outside := append(network.Env(), "WARREN_CA_FILE="+network.CAFile, "NO_PROXY="+notLoopback(addressOf(t, exempt.URL)))
	env := slices.Concat(outside, storesIn(t, network), []string{
		"WARREN_SECRET_KEY=" + strings.Repeat("k", 32), "WARREN_SANDBOX_KEY=" + strings.Repeat("s", 32), "WARREN_PROXY_RESOLVES=true",
		"WARREN_MODEL=openai:fake", "OPENAI_BASE_URL=" + models, "OPENAI_API_KEY=made-up", "WARREN_PUBLIC_URL=" + strings.ToUpper(public) + ":443/",
		"OTEL_EXPORTER_OTLP_ENDPOINT=" + network.Host("traces", &traces), "OTEL_BSP_SCHEDULE_DELAY=200",
	})
	for _, args := range [][]string{
		{"sandbox", "--listen", sandbox},
		{"runner", "--listen", runner, "--sandboxes", notLoopback(sandbox)},
		{"connector", "--listen", connector, "--runners", notLoopback(runner)},
		{
			"gateway", "--listen", gateway, "--runners", notLoopback(runner), "--admin-password", warrentest.Password,
			"--oidc-issuer", issuer, "--oidc-client-id=warren", "--oidc-admit=*",
		},
	} {
		protocol := "OTEL_EXPORTER_OTLP_PROTOCOL=" + map[string]string{"sandbox": "grpc"}[args[0]]
		_, err := warrentest.Run(t, args, append(slices.Clip(env), protocol)).Await(warrentest.Context(t), "is ready at")
		require.NoError(t, err)
	}
	admin := warrentest.Anonymous(t, "http://"+gateway).As("admin")
	awaitThat(t, "the sandbox is ready", func() bool { return sandboxOf(admin).GetReady() })
	in := func(t *testing.T) *warrentest.User { return admin.Via(t, admin.URL) }

	t.Run("models and web pages", func(t *testing.T) {
		in(t).Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: notLoopback(exempt.URL), Private: true}, nil)
		told := results(in(t).NewAgentIn("bypass").NewConversation(), model,
			fetch(site), fetch("http://site"+corporate.Domain), fetch(notLoopback(exempt.URL)), fetch("http://"+notLoopback(gateway)))
		for _, page := range told[:3] {
			assert.Contains(t, page, "hello")
		}
		assert.Contains(t, told[3], "private or local")
	})

	t.Run("embeddings and web search", func(t *testing.T) {
		var tested warrenv1.ModelTest
		in(t).Must(http.MethodPost, "/model-tests", &warrenv1.TestModelRequest{
			Config: &warrenv1.ModelConfig{Provider: "openai", Model: "embedder", BaseUrl: models, Embeds: true},
		}, &tested)
		assert.True(t, tested.GetOk(), tested.GetProblem())
		search := network.Host("search", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"results": [{"title": "Tea", "url": "https://tea.example", "content": "Tea is 3"}]}`)
		}))
		in(t).Must(http.MethodPut, "/web-search", &warrenv1.SaveWebSearchRequest{Provider: "searxng", Url: search}, nil)
		assert.Contains(t, results(in(t).NewAgentIn("bypass").NewConversation(), model, fake.CallTool("web_search", `{"query":"tea"}`))[0], "Tea is 3")
	})

	t.Run("HTTP and MCP tools", func(t *testing.T) {
		agent := in(t).NewAgentIn("bypass")
		agent.Put("tools.json", fmt.Sprintf(`{"httpTools": {"Site": {"url": %q, "operations": {"get": {"path": "/"}}}}, "mcpServers": {"all": {"url": "%s/mcp"}}}`,
			site, network.Publish("mcp", servers.Everything(t, "streamableHttp").Start().Address)))
		require.Empty(t, testServer(agent, "all").GetProblem())
		told := results(agent.NewConversation(), model, fake.CallTool("api__Site__get", "{}"), fake.CallTool("mcp__all__echo", `{"message":"far away"}`))
		assert.Contains(t, told[0], "hello")
		assert.Contains(t, told[1], "far away")
	})

	t.Run("skills from git", func(t *testing.T) {
		repository := localFolder{t, t.TempDir()}
		repository.git("init", "-b", "main")
		repository.commit(zipped{"a/SKILL.md": "A", "b/SKILL.md": "B"})
		git, err := exec.LookPath("git")
		require.NoError(t, err)
		host := network.Host("git", &cgi.Handler{
			Path: git, Args: []string{"http-backend"}, Root: "/team/skills", Stderr: t.Output(),
			Env: []string{"GIT_PROJECT_ROOT=" + repository.path, "GIT_HTTP_EXPORT_ALL=1"},
		})
		var found warrenv1.FoundSkills
		in(t).Must(http.MethodPost, "/skill-packages/git", &warrenv1.FetchSkillRequest{Url: host + "/team/skills"}, &found)
		assert.Equal(t, []string{"a", "b"}, found.GetFolders())
	})

	t.Run("commands, with a credential and without", func(t *testing.T) {
		guarded := network.Host("guarded", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, " signed in: ", r.Header.Get("Authorization") == "Bearer made-up-token")
		}))
		for _, host := range []string{site, guarded} {
			in(t).Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: host, Sandbox: true}, nil)
		}
		in(t).Must(http.MethodPost, "/vaults/me/secrets", &warrenv1.SaveSecretRequest{Name: "TOKEN", Host: guarded, Value: "made-up-token", SendAs: "bearer"}, nil)
		told := results(in(t).NewAgentIn("bypass").NewConversation(), model, calling("execute", map[string]any{
			"command": `python3 -c 'import sys, urllib.request as u; print(*(u.urlopen(a).read().decode() for a in sys.argv[1:]), sep="")' ` + site + " " + guarded + "; env",
			"hosts":   []string{site, guarded},
		}))
		assert.Contains(t, told[0], "hello signed in: true")
		assert.NotContains(t, told[0], "proxy-password")
	})

	t.Run("links and cookies follow the public URL", func(t *testing.T) {
		var setup warrenv1.GetSetupResponse
		var redirect warrenv1.SsoRedirect
		in(t).Must(http.MethodGet, "/auth/setup", nil, &setup)
		assert.Equal(t, public, setup.GetPublicUrl())
		in(t).Must(http.MethodPost, "/auth/sso/start", nil, &redirect, "Origin", public)
		assert.Contains(t, redirect.GetUrl(), "redirect_uri="+url.QueryEscape(public+"/sso"))
		_, header, err := in(t).Raw(t.Context(), http.MethodPost, "/auth/login", fmt.Appendf(nil, `{"username":"admin","password":%q}`, warrentest.Password), "Origin", public)
		require.NoError(t, err)
		require.NotEmpty(t, header.Values("Set-Cookie"))
		for _, cookie := range header.Values("Set-Cookie") {
			assert.Contains(t, cookie, "; Secure")
		}
		_, err = warrentest.Run(t, []string{"admin", "recover", "ada"}, env).Await(warrentest.Context(t), " at "+public+"/welcome#")
		require.NoError(t, err)
	})

	t.Run("a channel's address, and its replies with their link", func(t *testing.T) {
		var saved warrenv1.SavedChannel
		agent, config := in(t).NewAgent(""), &warrenv1.ChannelConfig{Name: "Desk", Settings: map[string]string{"replyUrl": network.Host("chat", &chat)}}
		agent.Must(http.MethodPost, agent.Path("/channels"), &warrenv1.CreateChannelRequest{Kind: "webhook", Config: config}, &saved)
		assert.Equal(t, public+"/hooks/"+saved.GetId(), saved.GetUrl())
		postToChannel(t, "http://"+connector+"/hooks/"+saved.GetId(), saved.GetSecrets()["secret"])
		chat.await(t, public+"/account/chats")
	})

	t.Run("a channel's socket", func(t *testing.T) {
		slack := network.Host("slack", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/link" {
				fmt.Fprintf(w, `{"ok": true, "url": "wss://%s/link"}`, r.Host)
			} else if socket, err := websocket.Accept(w, r, nil); err == nil && socket.Write(r.Context(), websocket.MessageText, []byte(`{"type": "hello"}`)) == nil {
				<-socket.CloseRead(r.Context()).Done()
			}
		}))
		agent, config := in(t).NewAgent(""), &warrenv1.ChannelConfig{Name: "Team", Settings: map[string]string{"baseUrl": slack, "botToken": "xoxb-1", "appToken": "xapp-1"}}
		agent.Must(http.MethodPost, agent.Path("/channels"), &warrenv1.CreateChannelRequest{Kind: "slack", Config: config}, nil)
		awaitThat(t, "it is connected", func() bool {
			var listed warrenv1.ListChannelsResponse
			return agent.Call(t.Context(), http.MethodGet, agent.Path("/channels"), nil, &listed) == nil && listed.GetChannels()[0].GetStatus().GetConnectedAt() != nil
		})
	})

	t.Run("traces of all that, over HTTP and gRPC", func(t *testing.T) {
		for _, service := range []string{"gateway", "runner", "sandbox", "connector"} {
			traces.await(t, "warren-"+service)
		}
	})

	t.Run("NATS by the wrong scheme", func(t *testing.T) {
		plain := slices.Clone(env)
		for i := range plain {
			plain[i] = strings.Replace(plain[i], "=tls://", "=nats://", 1)
		}
		_, err := warrentest.Run(t, []string{"connector", "--listen=127.0.0.1:0", "--runners", runner}, plain).Await(warrentest.Context(t), "--nats-url: .* only with tls://")
		require.NoError(t, err)
	})

	t.Run("workspace sync", func(t *testing.T) {
		token, _ := in(t).NewToken("me", "write")
		sync := []string{"workspace", "sync", t.TempDir(), "--url", public, "--agent", token.NewAgent("").ID, "--token", token.Token}
		_, err := warrentest.Run(t, sync, network.Env()).Await(warrentest.Context(t), "x509: ")
		require.NoError(t, err)
		_, err = warrentest.Run(t, sync, outside).Await(warrentest.Context(t), "received: AGENTS.md")
		require.NoError(t, err)
	})

	t.Run("Docker", func(t *testing.T) {
		engine := newSite(t, http.NotFound)
		args := []string{"sandbox", "--listen=127.0.0.1:0", "--sandbox=docker", "--sandbox-docker-host=tcp://" + notLoopback(addressOf(t, engine.URL))}
		_, err := warrentest.Run(t, args, env).Await(warrentest.Context(t), "Docker can't be reached")
		require.NoError(t, err)
		assert.NotEmpty(t, engine.seen())
	})

	for _, asked := range network.Asked() {
		assert.Contains(t, asked, corporate.Domain, "gRPC, Docker, NO_PROXY's hosts and private addresses never go to the proxy")
	}
}

func TestNamesThatOnlyTheProxyKnowsAreRefusedByDefault(t *testing.T) {
	t.Parallel()
	network, model := corporate.Start(t), fake.Start(t)
	listed, other := network.Host("listed", http.HandlerFunc(hello)), network.Host("other", http.HandlerFunc(hello))
	server := warrentest.Start(t, warrentest.Options{Model: model, Env: network.Env(), Args: []string{"--ca-file", network.CAFile, "--egress-allow", listed}})

	told := results(server.Admin().NewAgentIn("bypass").NewConversation(), model, fetch(listed), fetch(other), execute("echo ran"))

	assert.Contains(t, told[0], "hello")
	assert.Contains(t, told[1], "--proxy-resolves")
	assert.Contains(t, told[2], "ran")
	assert.Equal(t, []string{"listed" + corporate.Domain + ":443"}, network.Asked())
}
