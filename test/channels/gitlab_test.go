package channels

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
)

var _ = enrol(fakeVendor{
	kind: "gitlab", limit: forgeLimit, start: func(t *testing.T) vendor { return newGitLab(t) },
	lacks: map[feature]string{
		directChats: "all is said in issues", oddMessages: "a note is text", renewal: "an access token is replaced by hand",
	},
	pings: []string{"@all", "\n/close", "\n\r/MER\rGE"},
	live:  func(wire string) bool { return forgeMentions(wire) || gitLabObeys(wire) },
	own: withForgeScenarios(map[string]func(*testing.T, trial){
		"a secret token serves in place of a signature, and neither for the other": func(t *testing.T, c trial) {
			g, m := c.vendor.(*gitLab), c.alone("#refused")
			c.answered(http.StatusUnauthorized, g.hook(c.url, encoded(g.event(m)), map[string]string{"X-Gitlab-Token": gitLabKey}))
			signed := g.request(c.url, m, time.Now())
			delete(c.config.Settings, "proof")
			c.trust(c.save(false))
			require.NotEmpty(t, g.secret)
			c.answered(http.StatusUnauthorized, signed)
			c.answered(http.StatusUnauthorized, g.hook(c.url, encoded(g.event(m)), map[string]string{"X-Gitlab-Token": g.secret + "x"}))
			c.quietIn(m)
		},
		"an internal note is answered in its own thread, from a workspace apart": func(t *testing.T, c trial) {
			forgeOf(c).occasion = confiding
			m := message{id: "hush", sender: "ada", room: "desk", text: c.model.script(remembering("internal-locker"), fake.Say("Noted."))}
			c.write(m)
			require.Equal(t, "Noted.", c.nextIn(message{room: "desk", thread: "hush"}).text)
			forgeOf(c).occasion = usual
			public := c.alone(c.model.script())
			c.reply(public)
			require.NotContains(t, c.model.asked(public.text)[0].Body, "internal-locker")
		},
		"what was for a deleted internal thread stays internal, or is not posted": func(t *testing.T, c trial) {
			forgeOf(c).occasion = confiding
			m := message{sender: "ada", room: "desk", thread: "deleted", text: "#late"}
			c.write(m)
			require.Equal(t, "Re #late", c.nextIn(message{room: "desk", thread: "a new internal one"}).text)
			c.drained()
			forgeOf(c).outsiders.Store("warren", true)
			c.write(m)
			require.Contains(t, c.status(failing).GetProblem(), "Reporter role")
			c.drained()
			require.Empty(t, c.posts().attempts)
		},
		"a Guest is no member": func(t *testing.T, c trial) {
			c.config.Guests = "members"
			c.resave()
			require.Contains(t, c.reply(message{sender: "guest", outsider: true, room: "desk", text: "#hello"}), "linked their Warren account")
		},
		"only a project's own uploads are fetched": func(t *testing.T, c trial) {
			folder := "/uploads/" + strings.Repeat("a", 32)
			links := fmt.Sprintf("[a](%s/..) [b](%[1]s/..%%2F..%%2Fvariables) [c](%s%[1]s/c.txt) #links", folder, c.posts().origin())
			require.Equal(t, "Re #links", c.reply(c.alone(links)))
			require.Zero(t, c.posts().fetches.Load())
		},
	}),
})

const gitLabKey = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"

var (
	gitLabCommand = regexp.MustCompile(`(?im)^/(close|merge)( |\s*$)`)
	gitLabUpload  = regexp.MustCompile(`\[([^\]]+)\]\(/uploads/(\w+)/[^)]+\)`)
)

func gitLabObeys(wire string) bool {
	return gitLabCommand.MatchString(strings.TrimSpace(strings.ReplaceAll(wire, "\r", "")))
}

// gitLab signs its events, unless it has been given a secret token. A discussion's id is its number.
type gitLab struct {
	fakeForge
	// uploads has contents by their secrets.
	uploads sync.Map
}

func newGitLab(t *testing.T) *gitLab {
	g, routes := &gitLab{}, http.NewServeMux()
	route := func(pattern string, serve http.HandlerFunc) {
		routes.HandleFunc(strings.Replace(pattern, " ", " /api/v4", 1), func(answer http.ResponseWriter, r *http.Request) {
			if strings.Contains(pattern, "{project}") {
				assert.Equal(t, "acme/shop", r.PathValue("project"))
			}
			if kind := r.PathValue("kind"); kind != "" {
				assert.Equal(t, map[bool]string{true: "issues", false: "merge_requests"}[g.name(r, "room") == "desk"], kind)
			}
			if r.Header.Get("PRIVATE-TOKEN") == g.goodToken() {
				serve(answer, r)
			} else {
				forgeSays(answer, http.StatusUnauthorized, map[string]any{"error": "invalid_token"})
			}
		})
	}
	route("GET /user", func(answer http.ResponseWriter, _ *http.Request) { forgeSays(answer, http.StatusOK, g.user("warren")) })
	route("GET /users/{user}", func(answer http.ResponseWriter, r *http.Request) {
		user := g.user(g.name(r, "user"))
		_, user["bot"] = g.robots.Load(g.name(r, "user"))
		forgeSays(answer, http.StatusOK, user)
	})
	route("GET /projects/{project}/members/all/{user}", g.serveMember)
	route("POST /projects/{project}/uploads", g.serveUpload)
	route("GET /projects/{project}/uploads/{secret}/{name}", func(answer http.ResponseWriter, r *http.Request) {
		g.fetches.Add(1)
		content, _ := g.uploads.Load(r.PathValue("secret"))
		fmt.Fprint(answer, content)
	})
	route("GET /projects/{project}/merge_requests/{room}/diffs", func(answer http.ResponseWriter, r *http.Request) {
		_, _ = answer.Write(g.page(r, func(path, patch string) map[string]any {
			return map[string]any{"old_path": path, "new_path": path, "diff": patch + "\n"}
		}))
	})
	const topic = "/projects/{project}/{kind}/{room}"
	route("POST "+topic+"/notes", g.serveNote)
	route("POST "+topic+"/discussions/{thread}/notes", g.serveNote)
	for target, part := range map[string]string{topic: "room", topic + "/notes/{note}": "note"} {
		route("POST "+target+"/award_emoji", func(answer http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "eyes", g.field(r, "name"))
			g.showed(g.name(r, part))
			forgeSays(answer, http.StatusCreated, map[string]any{"id": 99})
		})
		route("DELETE "+target+"/award_emoji/99", func(answer http.ResponseWriter, r *http.Request) {
			g.hid(g.name(r, part))
			answer.WriteHeader(http.StatusNoContent)
		})
	}
	g.wall = newWall(t, routes)
	return g
}

func (g *gitLab) settings() map[string]string {
	return map[string]string{"baseUrl": g.origin(), "token": g.goodToken(), "reviews": "on", "proof": "signature", "signingToken": gitLabKey}
}

func gitLabSignature(id, timestamp string, body []byte) string {
	key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(gitLabKey, "whsec_"))
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(id + "." + timestamp + "." + string(body)))
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func TestTheFakeGitLabSignsAsGitLabDoes(t *testing.T) {
	require.Equal(t, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=", gitLabSignature("msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", []byte(`{"test": 2432232314}`)))
}

func (g *gitLab) user(name string) map[string]any {
	return map[string]any{"id": g.number(name), "username": name, "name": "Someone Else"}
}

// keep returns the Markdown for an upload.
func (g *gitLab) keep(name, content string) string {
	secret := fmt.Sprintf("%.16x", rand.Text())
	g.uploads.Store(secret, content)
	return fmt.Sprintf("[%s](/uploads/%s/%s)", name, secret, strings.ReplaceAll(name, " ", "_"))
}

func (g *gitLab) event(m message) map[string]any {
	author, text := g.author(m)
	for name, content := range m.files {
		text += g.keep(name, content)
	}
	title, description := g.topic(m, text)
	subject := map[string]any{
		"id": 1000 + g.number(m.room), "iid": g.number(m.room), "title": title, "description": description, "state": "opened", "position": 0,
		"author_id": g.number(author), "draft": g.occasion == drafting, "last_commit": map[string]any{"id": m.id},
	}
	kind, noteable := "merge_request", "MergeRequest"
	if m.room == "desk" {
		kind, noteable = "issue", "Issue"
	}
	event := map[string]any{"object_kind": kind, "object_attributes": subject, "user": g.user(author), "project": map[string]any{"path_with_namespace": "acme/shop"}}
	switch {
	case g.occasion == opening:
		if subject["action"] = "open"; g.moved {
			subject["author_id"] = g.number("stranger")
		}
	case g.occasion == readying:
		subject["action"], event["changes"] = "update", map[string]any{"draft": map[string]any{"previous": true, "current": false}}
	case m.review && g.occasion == editing:
		subject["action"] = "update"
	case m.review:
		if subject["action"], subject["oldrev"] = "update", "0a1b"; g.occasion == helping {
			subject["author_id"] = g.number("stranger")
		}
	default:
		event["object_kind"], event["object_attributes"], event[kind] = "note", g.note(m, text, noteable), subject
	}
	return event
}

// note has a discussion of its own, unless it is in a thread.
func (g *gitLab) note(m message, text, noteable string) map[string]any {
	note := map[string]any{
		"id": g.number(m.id), "note": text, "action": "create", "noteable_type": noteable, "system": false,
		"type": nil, "position": nil, "discussion_id": fmt.Sprint(g.number(m.id)), "internal": g.occasion == confiding,
	}
	if m.thread != "" {
		note["type"], note["discussion_id"] = "DiffNote", fmt.Sprint(g.number(m.thread))
		note["position"] = map[string]any{"head_sha": m.id, "old_path": "cart0.go", "new_path": "cart0.go", "old_line": nil, "new_line": 2}
	}
	if g.occasion == editing {
		note["action"] = "update"
	}
	return note
}

func (g *gitLab) request(to string, m message, at time.Time) *http.Request {
	body, id, timestamp := encoded(g.event(m)), rand.Text(), fmt.Sprint(at.Unix())
	if g.secret != "" {
		return g.hook(to, body, map[string]string{"X-Gitlab-Token": g.secret})
	}
	return g.hook(to, body, map[string]string{
		"webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": "v1,b2xkZXI= " + gitLabSignature(id, timestamp, body),
	})
}

func (g *gitLab) forge(request *http.Request) { request.Header.Set("webhook-id", "another") }

// serveMember gives the outsider named "guest" that role, and the others none.
func (g *gitLab) serveMember(answer http.ResponseWriter, r *http.Request) {
	if g.gated.Load() {
		forgeSignIn(answer)
		return
	}
	switch _, outside := g.outsiders.Load(g.name(r, "user")); {
	case !outside:
		forgeSays(answer, http.StatusOK, map[string]any{"state": "active", "access_level": 20})
	case g.name(r, "user") == "guest":
		forgeSays(answer, http.StatusOK, map[string]any{"state": "active", "access_level": 10})
	default:
		forgeSays(answer, http.StatusNotFound, map[string]any{"message": "404 Not found"})
	}
}

func (g *gitLab) serveUpload(answer http.ResponseWriter, r *http.Request) {
	file, header, err := r.FormFile("file")
	if assert.NoError(g.t, err) {
		content, _ := io.ReadAll(file)
		forgeSays(answer, http.StatusCreated, map[string]any{"markdown": g.keep(header.Filename, string(content))})
	}
}

func (g *gitLab) serveNote(answer http.ResponseWriter, r *http.Request) {
	var sent struct {
		Body     string
		Internal bool
	}
	assert.Contains(g.t, r.Header.Get("Content-Type"), "application/json")
	g.wellFormed(json.NewDecoder(r.Body).Decode(&sent))
	assert.NotEmpty(g.t, strings.TrimSpace(sent.Body))
	p := forgePost(sent.Body)
	assert.LessOrEqual(g.t, utf8.RuneCountInString(p.wire), 1_000_000)
	assert.False(g.t, gitLabObeys(p.wire), "it ran a quick action")
	p.room, p.thread = g.name(r, "room"), g.name(r, "thread")
	if p.thread == "deleted" {
		forgeSays(answer, http.StatusNotFound, map[string]any{"message": "Not Found"})
		return
	}
	if _, guest := g.outsiders.Load("warren"); sent.Internal && !guest {
		p.thread = "a new internal one"
	}
	if link := gitLabUpload.FindStringSubmatch(p.wire); link != nil {
		content, _ := g.uploads.Load(link[2])
		p.file, p.content = link[1], fmt.Sprint(content)
	}
	switch g.record(r, p) {
	case throttled:
		answer.Header().Set("Retry-After", fmt.Sprint(retryAfter.Seconds()))
		answer.WriteHeader(http.StatusTooManyRequests)
	case broken:
		answer.WriteHeader(http.StatusBadGateway)
	case declined:
		forgeSignIn(answer)
	case rejected: // It has a command of which Warren knows nothing.
		forgeSays(answer, http.StatusAccepted, map[string]any{"commands_changes": map[string]any{}, "summary": []string{"Done."}})
	default:
		forgeSays(answer, http.StatusCreated, map[string]any{"id": 1})
	}
}
