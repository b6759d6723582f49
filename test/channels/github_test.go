package channels

import (
	"crypto"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
)

var _ = enrol(fakeVendor{
	kind: "github", limit: forgeLimit, start: func(t *testing.T) vendor { return newGitHub(t) },
	lacks: map[feature]string{
		directChats: "all is said in issues", oddMessages: "a comment is text", oversized: "a comment has at most 65,536 characters",
		datedRequests: "its signature has no time",
		filesIn:       "its REST API gives no attachments", filesOut: "its REST API takes no attachments",
	},
	pings: []string{"@acme/everyone", "&#64;grace"}, live: forgeMentions,
	own: withForgeScenarios(map[string]func(*testing.T, trial){
		"a user's token serves in place of an App, with a webhook that sends forms": func(t *testing.T, c trial) {
			g := c.vendor.(*gitHub)
			g.asUser.Store(true)
			c.config.Settings, c.config.Bots = g.settings(), true
			c.resave()
			require.Equal(t, "passed", c.test().GetTest())
			c.write(message{room: "desk", own: true, text: "#echo"})
			c.quietIn(c.alone(""))
			g.expire()
			require.Equal(t, "failed", c.test().GetTest())
			require.Zero(t, g.issued.Load())
		},
		"another installation of the App is not heard": func(_ *testing.T, c trial) {
			c.vendor.(*gitHub).installation = 8
			c.write(c.alone("#foreign"))
			c.vendor.(*gitHub).installation = gitHubInstallation
			c.quietIn(c.alone(""))
		},
		"a delivery is not new under another event's name": func(t *testing.T, c trial) {
			m := message{id: "once", sender: "ada", room: "pull", text: c.model.script()}
			c.reply(m)
			renamed := c.vendor.(*gitHub).request(c.url, m, time.Now())
			renamed.Header.Set("X-GitHub-Event", "pull_request_review_comment")
			before := c.drained().GetReceivedAt().AsTime()
			c.answered(http.StatusOK, renamed)
			require.Equal(t, before, c.drained().GetReceivedAt().AsTime())
			c.quietIn(m)
			require.Len(t, c.model.asked(m.text), 1)
		},
		"a 403 for the hour's last call is waited out": func(t *testing.T, c trial) {
			c.vendor.(*gitHub).spent.Store(true)
			c.posts().expect(throttled)
			c.write(c.alone("#later"))
			first, again := c.next(), c.next()
			require.Equal(t, []any{"Re #later", false}, []any{again.text, again.mayRepeat})
			require.GreaterOrEqual(t, again.at.Sub(first.at), retryAfter)
			require.Contains(t, c.drained().GetProblem(), "rate limit")
		},
		"a comment on a diff starts a thread, and a review's summary is answered below it": func(t *testing.T, c trial) {
			require.Equal(t, "Re #root", c.reply(message{id: "root", sender: "ada", room: "pull", thread: "root", text: "#root"}))
			require.Equal(t, "Re #summary", c.reply(message{id: "summary", sender: "ada", room: "pull", text: "#summary"}))
		},
		"wrong settings are refused, or fail the test with their cause": func(t *testing.T, c trial) {
			for name, value := range map[string]string{"privateKey": "SHA256:abc", "installationId": "acme", "secret": "short"} {
				config := &warrenv1.ChannelConfig{Name: "Desk", Settings: c.settings()}
				config.Settings[name] = value
				require.ErrorContains(t, c.agent.Call(t.Context(), http.MethodPut, c.path(), &warrenv1.UpdateChannelRequest{Config: config}, nil), name+" must")
			}
			c.config.Settings["installationId"] = "8"
			c.resave()
			require.Contains(t, c.test().GetTestProblem(), "no such installation")
		},
	}),
})

const gitHubInstallation = 7

var gitHubKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// gitHub is an Enterprise Server. A message with the id "summary" is that of a review.
type gitHub struct {
	fakeForge
	key          *rsa.PrivateKey
	installation int
	// asUser has a token in place of an App, and spent has the limit on the rate be the hourly one.
	asUser, spent atomic.Bool
}

func newGitHub(t *testing.T) *gitHub {
	key, err := gitHubKey()
	require.NoError(t, err)
	g, routes := &gitHub{key: key, installation: gitHubInstallation}, http.NewServeMux()
	route := func(pattern string, accepts func(token string) bool, serve http.HandlerFunc) {
		routes.HandleFunc(strings.Replace(pattern, " ", " /api/v3", 1), func(answer http.ResponseWriter, r *http.Request) {
			assert.Equal(t, []string{"application/vnd.github+json", "2022-11-28"}, []string{r.Header.Get("Accept"), r.Header.Get("X-GitHub-Api-Version")})
			assert.NotEmpty(t, r.UserAgent())
			if token, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); bearer && accepts(token) {
				serve(answer, r)
			} else {
				forgeSays(answer, http.StatusUnauthorized, map[string]any{"message": "Bad credentials"})
			}
		})
	}
	good := func(token string) bool { return token == g.goodToken() }
	route("GET /app", g.isApps, func(answer http.ResponseWriter, _ *http.Request) {
		forgeSays(answer, http.StatusOK, map[string]any{"id": 42, "slug": "warren"})
	})
	route(fmt.Sprintf("POST /app/installations/%d/access_tokens", gitHubInstallation), g.isApps, func(answer http.ResponseWriter, _ *http.Request) {
		forgeSays(answer, http.StatusCreated, map[string]any{"token": g.issue(), "expires_at": time.Now().Add(time.Hour)})
	})
	route("GET /installation/repositories", good, func(answer http.ResponseWriter, _ *http.Request) {
		assert.False(t, g.asUser.Load(), "a user has no installation")
		forgeSays(answer, http.StatusOK, map[string]any{"total_count": 1})
	})
	route("GET /user", good, func(answer http.ResponseWriter, _ *http.Request) {
		assert.True(t, g.asUser.Load(), "an installation is no user")
		forgeSays(answer, http.StatusOK, g.user("warren"))
	})
	route("GET /repos/acme/shop/collaborators/{name}", good, g.serveCollaborator)
	route("GET /repos/acme/shop/pulls/{room}/files", good, func(answer http.ResponseWriter, r *http.Request) {
		_, _ = answer.Write(g.page(r, func(path, patch string) map[string]any {
			return map[string]any{"filename": path, "status": "modified", "patch": patch}
		}))
	})
	route("POST /repos/acme/shop/issues/{room}/comments", good, g.serveComment)
	route("POST /repos/acme/shop/pulls/{room}/comments/{thread}/replies", good, g.serveComment)
	for _, target := range []string{"issues/{id}", "{kind}/comments/{id}"} {
		route("POST /repos/acme/shop/"+target+"/reactions", good, g.serveReaction)
		route("DELETE /repos/acme/shop/"+target+"/reactions/99", good, g.serveReaction)
	}
	g.wall = newWall(t, routes)
	return g
}

func (g *gitHub) settings() map[string]string {
	if g.asUser.Load() {
		return map[string]string{"baseUrl": g.origin() + "/api/v3/", "account": "token", "token": g.goodToken()}
	}
	key := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(g.key)})
	return map[string]string{
		"baseUrl": g.origin(), "reviews": "on", "appId": "42", "installationId": fmt.Sprint(gitHubInstallation),
		"privateKey": strings.ReplaceAll(string(key), "\n", "\r\n"),
	}
}

// isApps checks a JWT.
func (g *gitHub) isApps(token string) bool {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return false
	}
	var claims struct {
		Iss      string
		Iat, Exp int64
	}
	body, _ := base64.RawURLEncoding.DecodeString(parts[1])
	signature, _ := base64.RawURLEncoding.DecodeString(parts[2])
	digest, now := sha256.Sum256([]byte(parts[0]+"."+parts[1])), time.Now().Unix()
	return rsa.VerifyPKCS1v15(&g.key.PublicKey, crypto.SHA256, digest[:], signature) == nil && json.Unmarshal(body, &claims) == nil &&
		claims.Iss == "42" && claims.Iat > 0 && claims.Iat <= now && claims.Exp > now && claims.Exp <= now+600
}

func gitHubSignature(secret string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return fmt.Sprintf("sha256=%x", mac.Sum(nil))
}

func TestTheFakeGitHubSignsAsGitHubDoes(t *testing.T) {
	require.Equal(t, "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17", gitHubSignature("It's a Secret to Everybody", []byte("Hello, World!")))
}

func (g *gitHub) user(name string) map[string]any {
	if _, robot := g.robots.Load(name); robot || name == "warren" && !g.asUser.Load() {
		return map[string]any{"id": g.number(name), "login": name + "[bot]", "type": "Bot"}
	}
	return map[string]any{"id": g.number(name), "login": name, "type": "User"}
}

func (g *gitHub) event(m message) (name string, event map[string]any) {
	author, text := g.author(m)
	title, description := g.topic(m, text)
	subject := map[string]any{
		"id": 1000 + g.number(m.room), "number": g.number(m.room), "title": title, "body": description, "state": "open",
		"user": g.user(author), "draft": g.occasion == drafting, "head": map[string]any{"sha": m.id},
	}
	if m.room != "desk" && m.thread == "" && !m.review && g.occasion != opening {
		subject["pull_request"] = map[string]any{"merged_at": nil}
	}
	// The association is the one that a private member of the organisation has, as strangers do.
	comment := map[string]any{"id": g.number(m.id), "body": text, "author_association": "CONTRIBUTOR"}
	switch {
	case g.occasion == opening && m.room == "desk":
		name, event = "issues", map[string]any{"action": "opened", "issue": subject}
	case g.occasion == opening:
		name, event = "pull_request", map[string]any{"action": "opened", "pull_request": subject}
	case m.review:
		name, event = "pull_request", map[string]any{"action": "synchronize", "pull_request": subject}
	case m.id == "summary":
		name, event = "pull_request_review", map[string]any{"action": "submitted", "pull_request": subject, "review": comment}
	case m.thread != "":
		if comment["path"], comment["line"], comment["diff_hunk"] = "cart0.go", 2, forgeHunk; m.thread != m.id {
			comment["in_reply_to_id"] = g.number(m.thread)
		}
		name, event = "pull_request_review_comment", map[string]any{"action": "created", "pull_request": subject, "comment": comment}
	default:
		name, event = "issue_comment", map[string]any{"action": "created", "issue": subject, "comment": comment}
	}
	switch g.occasion {
	case editing:
		event["action"] = "edited"
	case readying:
		event["action"] = "ready_for_review"
	default:
	}
	if g.occasion == helping || g.moved {
		subject["user"] = g.user("stranger")
	}
	event["sender"], event["repository"] = g.user(author), map[string]any{"full_name": "acme/shop"}
	return name, event
}

func (g *gitHub) request(to string, m message, _ time.Time) *http.Request {
	name, event := g.event(m)
	body, contentType := []byte(url.Values{"payload": {string(encoded(event))}}.Encode()), "application/x-www-form-urlencoded"
	if !g.asUser.Load() {
		event["installation"] = map[string]any{"id": g.installation}
		body, contentType = encoded(event), "application/json"
	}
	return g.hook(to, body, map[string]string{
		"Content-Type": contentType, "X-GitHub-Event": name, "X-GitHub-Delivery": rand.Text(), "X-Hub-Signature-256": gitHubSignature(g.secret, body),
	})
}

func (g *gitHub) forge(request *http.Request) {
	request.Header.Set("X-Hub-Signature-256", gitHubSignature(g.secret, []byte("another")))
}

func (g *gitHub) serveCollaborator(answer http.ResponseWriter, r *http.Request) {
	if g.gated.Load() {
		forgeSignIn(answer)
		return
	}
	if _, outside := g.outsiders.Load(r.PathValue("name")); outside {
		forgeSays(answer, http.StatusNotFound, map[string]any{"message": "Not Found"})
		return
	}
	answer.WriteHeader(http.StatusNoContent)
}

func (g *gitHub) serveReaction(answer http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodDelete {
		g.hid(g.name(r, "id"))
		answer.WriteHeader(http.StatusNoContent)
		return
	}
	assert.Equal(g.t, "eyes", g.field(r, "content"))
	g.showed(g.name(r, "id"))
	forgeSays(answer, http.StatusCreated, map[string]any{"id": 99})
}

func (g *gitHub) serveComment(answer http.ResponseWriter, r *http.Request) {
	p := forgePost(g.field(r, "body"))
	assert.LessOrEqual(g.t, utf8.RuneCountInString(p.wire), 65_536)
	p.room, p.thread = g.name(r, "room"), g.name(r, "thread")
	if p.thread == "deleted" {
		forgeSays(answer, http.StatusNotFound, map[string]any{"message": "Not Found"})
		return
	}
	answer.Header().Set("X-RateLimit-Remaining", "4000")
	answer.Header().Set("X-RateLimit-Reset", fmt.Sprint(time.Now().Add(time.Hour).Unix()))
	switch fate := g.record(r, p); {
	case fate == throttled && g.spent.Load():
		answer.Header().Set("X-RateLimit-Remaining", "0")
		answer.Header().Set("X-RateLimit-Reset", fmt.Sprint(time.Now().Add(retryAfter).Unix()+1))
		forgeSays(answer, http.StatusForbidden, map[string]any{"message": "API rate limit exceeded"})
	case fate == throttled:
		answer.Header().Set("Retry-After", fmt.Sprint(retryAfter.Seconds()))
		forgeSays(answer, http.StatusForbidden, map[string]any{"message": "You have exceeded a secondary rate limit."})
	case fate == broken:
		answer.WriteHeader(http.StatusBadGateway)
	case fate == declined:
		forgeSignIn(answer)
	case fate == rejected:
		forgeSays(answer, http.StatusForbidden, map[string]any{"message": "Unable to create comment because issue is locked."})
	default:
		forgeSays(answer, http.StatusCreated, map[string]any{"id": 1})
	}
}
