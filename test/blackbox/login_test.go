package blackbox

import (
	"net/http"
	"net/http/cookiejar"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestSetupLinkWorksOnce(t *testing.T) {
	t.Parallel()
	server := warrentest.Start(t, warrentest.Options{NoAdmin: true})
	link, err := server.Await(t.Context(), server.URL+`/setup#token=(\w+)`)
	require.NoError(t, err)
	visitor := server.Anonymous()
	body := func(token string) string {
		return `{"token":"` + token + `","username":"eve","password":"long enough"}`
	}

	visitor.Refused(http.StatusUnauthorized, http.MethodPost, "/auth/login", `{"username":"admin","password":""}`)
	visitor.Refused(http.StatusForbidden, http.MethodPost, "/auth/setup", body(""))
	var credentials warrenv1.Credentials
	visitor.Must(http.MethodPost, "/auth/setup", &warrenv1.SetupRequest{Token: link[1], Username: "ada", Password: warrentest.Password}, &credentials)
	require.True(t, credentials.GetUser().GetAdmin())
	visitor.Refused(http.StatusConflict, http.MethodPost, "/auth/setup", body(link[1]))

	server.Stop()
	server.Options.NoAdmin = false
	server.Restart()
	require.NotContains(t, server.Output(), link[1])
	visitor.As("ada")
	_, err = visitor.Login(t.Context(), "admin", warrentest.Password)
	require.ErrorContains(t, err, "bad_credentials", "--admin-password is for the first start only")
}

func TestBrowserLogin(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, _ *fake.Server) {
		browser := server.Anonymous()
		var err error
		browser.HTTP.Jar, err = cookiejar.New(nil)
		require.NoError(t, err)
		login := `{"username":"admin","password":"` + warrentest.Password + `"}`
		browser.Refused(http.StatusForbidden, http.MethodPost, "/auth/login", login, "Sec-Fetch-Site", "cross-site")

		_, header, err := browser.Raw(t.Context(), http.MethodPost, "/auth/login", []byte(login))
		require.NoError(t, err)
		cookie, err := http.ParseSetCookie(header.Get("Set-Cookie"))
		require.NoError(t, err)
		require.True(t, cookie.HttpOnly)
		require.Equal(t, http.SameSiteStrictMode, cookie.SameSite)

		var credentials warrenv1.Credentials
		browser.Must(http.MethodPost, "/auth/refresh", nil, &credentials)
		browser.Token = credentials.GetAccessToken()
		watcher := browser.NewAgent("").NewConversation().Watch(0)

		browser.Must(http.MethodPost, "/auth/logout", nil, nil)
		browser.Refused(http.StatusUnauthorized, http.MethodGet, "/me", "")
		browser.Refused(http.StatusUnauthorized, http.MethodPost, "/auth/refresh", "", "Cookie", cookie.Name+"="+cookie.Value)
		requireEnds(t, watcher)
	})
}
