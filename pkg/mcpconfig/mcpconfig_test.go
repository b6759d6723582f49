package mcpconfig_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"warren/pkg/mcpconfig"
)

func one(t *testing.T, pasted string) mcpconfig.Entry {
	t.Helper()
	entries, err := mcpconfig.ParseBlock([]byte(pasted))
	require.NoError(t, err, pasted)
	require.Len(t, entries, 1, pasted)
	return entries[0]
}

func TestDialectsReadAlike(t *testing.T) {
	const remote = `{"url": "https://mcp.wiki.example/mcp"}`
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\r\n\"wiki\": " + remote + "}")
	require.NoError(t, err)
	for _, pasted := range []string{
		`{"mcpServers": {"wiki": {"type": "http", "url": "https://mcp.wiki.example/mcp"}}}`,
		"{// VS Code\n\"inputs\": [], \"servers\": {\"wiki\": " + remote + ",},}",
		`{"editor.fontSize": 12, "mcp": {"servers": {"wiki": ` + remote + `}}}`,
		`{"model": {"base_url": "x", "url": "https://model.example"}, "mcp": {"clients": {"wiki": {"transport": "streamable_http", "url": "https://mcp.wiki.example/mcp", "command": "", "enabled": true}}}}`,
		`{"mcpServers": {"wiki": {"transport": "Streamable-HTTP", "serverUrl": " https://mcp.wiki.example/mcp "}}}`,
		`{"wiki": ` + remote + `}`,
		`"mcpServers": {"wiki": ` + remote + `}`,
		"// ours\n\"wiki\": " + remote + ",",
		"```json\n{\"wiki\": " + remote + "}\n```",
		remote, notepad, " https://mcp.wiki.example/mcp\r\n",
	} {
		entry := one(t, pasted)
		require.NoError(t, entry.Problem, pasted)
		entry.Transport = mcpconfig.Either
		assert.Equal(t, mcpconfig.Server{Name: "wiki", URL: "https://mcp.wiki.example/mcp"}, entry.Server, pasted)
	}
	program := mcpconfig.Server{Name: "files", Transport: mcpconfig.Stdio, Command: "npx", Args: []string{"-y", "files", "."}, Env: map[string]string{"PORT": "80"}}
	for _, entry := range []string{
		`{"command": "npx", "args": ["-y", "files", "${workspaceFolder}"], "env": {"PORT": 80}}`,
		`{"command": "cmd", "args": ["/c", "npx", "-y", "files", "."], "env": {"PORT": "80"}}`,
		`{"command": "cmd", "args": ["/c", "npx -y files ."], "env": {"PORT": "80"}}`,
		`{"command": "npx -y 'files' .", "env": {"PORT": "80"}}`,
		`{"type": "local", "command": ["npx", "-y", "files", "."], "environment": {"PORT": "80"}}`,
	} {
		assert.Equal(t, mcpconfig.Entry{Server: program}, one(t, `{"mcpServers": {"files": `+entry+`}}`), entry)
	}
	for _, timeout := range []string{`90`, `"90"`, `"PT1M30S"`, `"90s"`, `90000`} {
		assert.Equal(t, 90*time.Second, one(t, `{"command": "a", "timeout": `+timeout+`}`).CallTime(), timeout)
	}
}

func TestAnApostropheInALonePathIsPartOfIt(t *testing.T) {
	entry := one(t, `{"command": "/home/o'brien/server"}`)
	require.NoError(t, entry.Problem)
	assert.Equal(t, "/home/o'brien/server", entry.Command)
}

func TestToolsThatWereTurnedOffElsewhereStayOff(t *testing.T) {
	for _, key := range []string{"disabledTools", "excludeTools"} {
		pasted := one(t, `{"command": "a", "`+key+`": ["delete"]}`)
		written, err := json.Marshal(pasted.Server)
		require.NoError(t, err)
		server := one(t, string(written))
		assert.False(t, server.Enables("delete"), key)
		assert.True(t, server.Enables("read"), key)
		assert.Equal(t, one(t, `{"command": "a"}`).Identity(), server.Identity())
	}
}

func TestABadEntryCostsOnlyItself(t *testing.T) {
	for entry, want := range map[string]string{
		`{}`:                                                    "needs a url or a command",
		`{"url": "wiki.example"}`:                               "must start with https://",
		`{"url": "file:///etc/passwd"}`:                         "must start with https://",
		`{"url": "https://${HOST}/mcp"}`:                        "host must be written out",
		`{"url": "${BASE}/mcp"}`:                                "host must be written out",
		`{"type": "ws", "url": "https://a"}`:                    "must be http, sse or stdio",
		`{"command": ["cmd", "/c", ""]}`:                        "needs a program",
		`{"command": ["/my tools/server"]}`:                     "one program or a whole line",
		`{"command": "a --header 'Key: ${KEY}'"}`:               "each argument in args",
		`{"command": "a", "args": "b"}`:                         "args can't be",
		`{"command": "a", "timeout": "soon"}`:                   "timeout must be seconds",
		`{"url": "https://a", "headers": {"A": "b\nC: d"}}`:     "a value of one line",
		`{"url": "https://a", "oauth": {"clientId": "${KEY}"}}`: "clientId must be written out",
	} {
		entries, err := mcpconfig.ParseBlock([]byte(`{"mcpServers": {"bad": ` + entry + `, "good": {"command": "a"}}}`))
		require.NoError(t, err)
		require.ErrorContains(t, entries[0].Problem, want, entry)
		require.NoError(t, entries[1].Problem)
	}
	_, err := mcpconfig.ParseBlock([]byte(`{"theme": "dark"}`))
	require.ErrorContains(t, err, "there is no server in it")
}

func TestKeysMoveOutAndFillBackIn(t *testing.T) {
	for _, c := range []struct {
		entry, clean string
		keys         map[string]string
	}{
		{
			`{"url": "https://a.example/s/Zm9vYmFyMTIzNDU2Nzg5MGFiY2Rl/mcp?region=eu&api_key=k%2F1", "queryParams": {"token": "k2"},
			  "headers": {"Authorization": "Bearer\u00a0k3", "X-Api-Key": "k4", "X-Team": "ops"}, "oauth": {"clientId": "warren", "clientSecret": "k5"}}`,
			`{"url": "https://a.example/s/${TEAM_WIKI_URL_KEY}/mcp?region=eu&api_key=${TEAM_WIKI_API_KEY_2}", "queryParams": {"token": "${TEAM_WIKI_TOKEN_2}"},
			  "headers": {"Authorization": "Bearer ${TEAM_WIKI_TOKEN}", "X-Api-Key": "${TEAM_WIKI_API_KEY}", "X-Team": "ops"},
			  "oauth": {"clientId": "warren", "clientSecret": "${TEAM_WIKI_CLIENT_SECRET}"}}`,
			map[string]string{
				"URL_KEY": "Zm9vYmFyMTIzNDU2Nzg5MGFiY2Rl", "API_KEY_2": "k/1", "TOKEN_2": "k2", "TOKEN": "k3", "API_KEY": "k4", "CLIENT_SECRET": "k5",
			},
		},
		{`{"url": "https://ada:p%40ss@a.example/mcp"}`, `{"url": "https://a.example/mcp", "headers": {"Authorization": "Basic ${TEAM_WIKI_TOKEN}"}}`, map[string]string{"TOKEN": "YWRhOnBAc3M="}},
		{
			`{"command": "npx", "env": {"SLACK_TOKEN": "k1", "TOKEN_FILE": "a.txt", "USE_AUTH": "true"},
			  "args": ["mcp-server-neo4j-cypher-v2", "--password", "k2", "--api-key=k3", "--header", "Authorization: Bearer k4", "postgres://ada:k5@db/x", "--port=80"]}`,
			`{"transport": "stdio", "command": "npx", "env": {"SLACK_TOKEN": "${TEAM_WIKI_SLACK_TOKEN}", "TOKEN_FILE": "a.txt", "USE_AUTH": "true"},
			  "args": ["mcp-server-neo4j-cypher-v2", "--password", "${TEAM_WIKI_PASSWORD}", "--api-key=${TEAM_WIKI_API_KEY}", "--header", "Authorization: Bearer ${TEAM_WIKI_TOKEN}", "${TEAM_WIKI_ARGUMENT}", "--port=80"]}`,
			map[string]string{"SLACK_TOKEN": "k1", "PASSWORD": "k2", "API_KEY": "k3", "TOKEN": "k4", "ARGUMENT": "postgres://ada:k5@db/x"},
		},
	} {
		server := one(t, `{"Team Wiki": `+c.entry+`}`).Server
		clean, keys := server.WithoutKeys()
		encoded, err := json.Marshal(clean)
		require.NoError(t, err)
		assert.JSONEq(t, c.clean, string(encoded))
		found := map[string]string{}
		for _, key := range keys {
			found[strings.TrimPrefix(key.Name, "TEAM_WIKI_")] = key.Value
			assert.Equal(t, server.Host(), key.Host)
		}
		assert.Equal(t, c.keys, found)
		assert.Equal(t, server.WithLoginAsHeader(), clean.Fill(func(use mcpconfig.Use) string { return found[strings.TrimPrefix(use.Name, "TEAM_WIKI_")] }))

		again, keys := clean.WithoutKeys()
		assert.Equal(t, clean, again)
		assert.Empty(t, keys)
	}
}

func TestPlaceholdersAndVariablesAreNoKeys(t *testing.T) {
	clean, keys := one(t, `{"a": {"command": "a", "env": {
		"A_KEY": "<your key>", "B_KEY": "YOUR_API_KEY", "C_KEY": "token-here", "D_KEY": "${env:mine}", "E_KEY": "${input:api-key}", "F_KEY": "${F:-none}"}}}`).WithoutKeys()
	require.Empty(t, keys)
	require.Equal(t, []string{"API_KEY", "A_B_KEY", "A_C_KEY", "A_KEY", "F", "MINE"}, clean.Variables())
	require.Equal(t, "https://a.example", one(t, `{"url": "${BASE:-https://a.example}/mcp"}`).Host())
}

func TestNoValueCanChangeTheHost(t *testing.T) {
	filled := one(t, `{"url": "https://a.example/${P}?k=${P}"}`).Fill(func(mcpconfig.Use) string { return "@b.example/?&#" })
	require.Equal(t, "https://a.example/%40b.example%2F%3F%26%23?k=%40b.example%2F%3F%26%23", filled.Address())
}

func TestToolNamesAreDistinctStableAndValid(t *testing.T) {
	long := strings.Repeat("a", 59)
	offers := []mcpconfig.Offer{
		{Server: "wiki", Tool: "get_page"}, {Server: "Team Wiki (EU)", Tool: "search"}, {Server: "wiki", Tool: "get.page"},
		{Server: "Team Wiki (EU)", Tool: long + "1"}, {Server: "Team Wiki (EU)", Tool: long + "2"},
		{Server: "日历", Tool: "查询"}, {Server: "日历", Tool: "删除"}, {Server: "地图", Tool: "查询"},
		{Server: "a__b", Tool: "c"}, {Server: "a", Tool: "b__c"}, {Server: "a b", Tool: "c"}, {Server: long, Tool: long},
	}
	names := mcpconfig.ToolNames(offers)
	require.Equal(t, []string{"mcp__wiki__get_page", "mcp__Team_Wiki_EU__search"}, names[:2])
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(names))), len(offers))
	for _, name := range names {
		require.Regexp(t, `^mcp__[\w-]{4,59}$`, name)
	}
	slices.Reverse(offers)
	reversed := mcpconfig.ToolNames(offers)
	slices.Reverse(reversed)
	require.Equal(t, names, reversed)
}
