package terminal

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/corporate"
	"warren/test/warrentest"
)

func (p *person) tokens() []*warrenv1.Token {
	var listed warrenv1.ListTokensResponse
	p.Must(http.MethodGet, "/users/me/tokens", nil, &listed)
	return listed.GetTokens()
}

// logins is the path of the saved logins, from the person's home.
func (p *person) logins() string {
	for _, pattern := range []string{".config/warren/*", "Library/*/warren/*"} {
		if found, _ := filepath.Glob(filepath.Join(p.home, pattern)); len(found) == 1 {
			return strings.TrimPrefix(found[0], p.home)
		}
	}
	require.FailNow(p.t, "there is not one file of logins")
	return ""
}

func TestLogin(t *testing.T) {
	s := newStage(t)

	s.scene(t, "a password becomes a token that logout revokes", func(t *testing.T, p *person) {
		assert.Contains(t, p.runs(4, "whoami").err, "warren login URL")
		w := p.open("login", strings.TrimPrefix(p.URL, "http://")+"/agents")
		w.shows(`Username: ‸`)
		w.types(p.Name, "\r")
		w.shows(`Password: ‸`)
		w.types(warrentest.Password, "x\x7f\r")
		shown := w.exits(0)
		assert.Contains(t, shown, "Signed in to "+p.URL+" as "+p.Name)
		assert.NotContains(t, shown+p.read(p.logins()), "horse")
		info, err := os.Stat(p.home + p.logins())
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode())
		var open int
		require.NoError(t, s.Database().QueryRowContext(t.Context(), "SELECT count(*) FROM logins WHERE user_id = $1", p.ID).Scan(&open))
		assert.Equal(t, 1, open, "only the test's own login is left")
		assert.Regexp(t, `User: +`+p.Name+`\nServer: +`+p.URL+`\nToken: +Terminal on .+\nScope: +write\nExpires: +2`, p.runs(0, "whoami").out)

		first := p.tokens()
		second := p.signIn().tokens()
		require.Len(t, second, 1)
		assert.NotEqual(t, first[0].GetId(), second[0].GetId(), "signing in again replaces the token")

		assert.Contains(t, p.runs(0, "logout").err, "revoked")
		assert.Empty(t, p.tokens())
		assert.NotContains(t, p.read(p.logins()), "warren_")
		p.runs(4, "agent", "list")
	})

	s.scene(t, "a wrong password or Ctrl-C saves nothing", func(t *testing.T, p *person) {
		assert.Contains(t, p.pipe("not the password", 4, "login", p.URL, "-u", p.Name).err, "bad_credentials")
		assert.Contains(t, p.pipe(warrentest.Password, 80, "login", p.URL).err, "--username")
		p.pipe("warren_WRONG", 4, "login", p.URL)
		w := p.open("login", p.URL, "-u", p.Name)
		w.shows(`Password: ‸`)
		w.types("corr\x03")
		w.exits(130)
		left, err := os.ReadDir(p.home)
		require.NoError(t, err)
		assert.Empty(t, left)
	})

	s.scene(t, "a token of any scope is pasted or piped, and revokes itself", func(t *testing.T, p *person) {
		reader, readerID := p.NewToken("me", "read")
		chatter, chatterID := p.NewToken("me", "chat")
		w := p.open("login", p.URL)
		w.shows(`Username: ‸`)
		w.types("\r")
		w.shows(`API token: ‸`)
		w.types("\x1b[200~", reader.Token, "\n\x1b[201~\r")
		assert.NotContains(t, w.exits(0), reader.Token)
		assert.Contains(t, p.runs(4, "agent", "create", "Notes").err, "scope write")

		assert.Contains(t, p.pipe("\ufeff"+chatter.Token+"\r\n", 0, "login").err, "the scope chat")
		assert.Equal(t, chatterID, gjson.Get(p.runs(0, "whoami", "--json").out, "token.id").Str)
		chatter.Refused(http.StatusForbidden, http.MethodDelete, "/users/me/tokens/"+readerID, "")
		p.env = []string{"WARREN_TOKEN=" + reader.Token}
		p.runs(0, "logout")
		require.Len(t, p.tokens(), 1)
		assert.Equal(t, readerID, p.tokens()[0].GetId(), "neither being replaced nor being in the variable revokes a token that was made elsewhere")

		p.pipe(reader.Token, 0, "login", p.URL)
		p.runs(0, "logout", "--keep-token")
		assert.Len(t, p.tokens(), 1)
	})

	s.scene(t, "a saved token goes to no other address", func(t *testing.T, p *person) {
		var reached atomic.Int32
		other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
		defer other.Close()
		p.signIn()
		assert.Contains(t, p.runs(4, "agent", "list", "--url", other.URL).err, "not signed in to "+other.URL)
		p.runs(4, "logout", "--url", other.URL)
		p.env = []string{"WARREN_URL=" + other.URL}
		p.runs(4, "workspace", "sync", "--agent", "Notes")
		p.runs(0, "whoami", "--url", strings.ToUpper(p.URL)+"/")

		p.behind(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		})
		assert.Contains(t, p.runs(1, "whoami").err, "redirects to "+other.URL)
		assert.Zero(t, reached.Load())

		someone, _ := s.person(t).NewToken("me", "read")
		p.env = nil
		assert.Contains(t, p.runs(0, "whoami", "--token", someone.Token).out, someone.Name)
		p.Must(http.MethodDelete, "/users/me/tokens/"+p.tokens()[1].GetId(), nil, nil)
		assert.Contains(t, p.runs(4, "whoami").err, "warren login")
		p.runs(0, "logout")
	})

	s.scene(t, "through a proxy, with a private root that is remembered", func(t *testing.T, p *person) {
		network := corporate.Start(t)
		public := network.Publish("warren", strings.TrimPrefix(p.URL, "http://"))
		p.env = network.Env()
		p.NewAgent("")
		assert.Contains(t, p.pipe(warrentest.Password, 1, "login", public, "-u", p.Name).err, "x509: ")
		p.pipe(warrentest.Password, 0, "login", strings.TrimPrefix(public, "https://"), "-u", p.Name, "--ca-file", network.CAFile)
		assert.Equal(t, "Got: Hello\n", p.runs(0, "run", "Helper", "Hello").out)
		p.runs(0, "logout")
		assert.Empty(t, p.tokens())
	})

	s.scene(t, "completion", func(t *testing.T, p *person) {
		for line, want := range map[string]string{"warren cha": "chat", "warren agent pub": "publish", "warren file ls --to": "--token", "warren run --on-approval d": "deny"} {
			p.env = []string{"COMP_LINE=" + line}
			assert.Equal(t, want+"\n", p.runs(0).out)
		}
	})
}
