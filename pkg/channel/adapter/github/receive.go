package github

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
	"warren/pkg/fault"
)

type user struct {
	ID          int64
	Login, Type string
}

func (u user) sender() adapter.Sender {
	return adapter.Sender{ID: strconv.FormatInt(u.ID, 10), Name: u.Login, Bot: u.Type == "Bot"}
}

// issue is a pull request too.
type issue struct {
	ID, Number         int64
	Title, Body, State string
	User               user
	Draft              bool
	Head               struct{ SHA string }
	PullRequest        *struct{} `json:"pull_request"`
}

type comment struct {
	ID         int64
	Body, Path string
	Line       int
	InReplyTo  int64  `json:"in_reply_to_id"`
	Hunk       string `json:"diff_hunk"`
}

type payload struct {
	Action          string
	Sender          user
	Issue           issue
	PullRequest     issue `json:"pull_request"`
	Comment, Review comment
	Installation    struct{ ID int64 }
	Repository      struct {
		Name string `json:"full_name"`
	}
}

func (g *github) Receive(request *http.Request, body []byte) (adapter.Receipt, error) {
	mac := hmac.New(sha256.New, g.secret)
	mac.Write(body)
	if !hmac.Equal(fmt.Appendf(nil, "sha256=%x", mac.Sum(nil)), []byte(request.Header.Get("X-Hub-Signature-256"))) {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "bad_signature", "X-Hub-Signature-256 does not match the body; check the webhook's secret")
	}
	// A repository's webhook sends a form, unless it is set to JSON.
	if bytes.HasPrefix(body, []byte("payload=")) {
		form, _ := url.ParseQuery(string(body)) // What it can't read is then no JSON.
		body = []byte(form.Get("payload"))
	}
	var p payload
	readable := json.Unmarshal(body, &p) == nil
	// Anyone can install a public App, and is a collaborator on their own repository.
	if foreign := g.installation != 0 && p.Installation.ID != g.installation; foreign || !readable {
		return adapter.Receipt{}, nil
	}
	name := request.Header.Get("X-GitHub-Event")
	// The name is not signed. Under another one, a delivery that was overheard would count as new.
	if p.subject().Number == 0 || strings.HasPrefix(name, "pull_request") != (p.PullRequest.Number != 0) {
		return adapter.Receipt{}, nil
	}
	events := p.writings(name)
	if g.reviews && name == "pull_request" && p.needsReview() {
		events = append(events, p.topic().Review(fmt.Sprintf("push:%d:%s", p.PullRequest.ID, p.PullRequest.Head.SHA), p.Sender.sender()))
	}
	return g.Sift(events), nil
}

func (p payload) subject() issue { return cmp.Or(p.PullRequest, p.Issue) }

func (p payload) topic() forge.Topic {
	subject := p.subject()
	topic := forge.Topic{Noun: "issue", Room: fmt.Sprintf("%s#%d", p.Repository.Name, subject.Number), Title: subject.Title, Description: subject.Body}
	if p.PullRequest.Number != 0 || subject.PullRequest != nil {
		topic.Noun, topic.Diff = "pull request", fmt.Sprintf("/repos/%s/pulls/%d/files", p.Repository.Name, subject.Number)
	}
	return topic
}

// writings returns what has just been written, if anything. Its Ref is the path, in the repository, of what takes a reaction.
func (p payload) writings(name string) []adapter.Event {
	var event adapter.Event
	topic, sender := p.topic(), p.Sender.sender()
	switch id := func(number int64) string { return fmt.Sprint(name, ":", number) }; name + " " + p.Action {
	case "issues opened", "pull_request opened":
		// Transferring an issue opens it anew, and must not put its author's words in the mouth of whoever did that.
		if p.subject().User.ID != p.Sender.ID {
			return nil
		}
		event = topic.Opening(id(p.subject().ID), sender)
		event.Ref = fmt.Sprint("/issues/", p.subject().Number)
	case "issue_comment created":
		event = topic.Comment(id(p.Comment.ID), sender, p.Comment.Body)
		event.Ref = fmt.Sprint("/issues/comments/", p.Comment.ID)
	case "pull_request_review submitted":
		event = topic.Comment(id(p.Review.ID), sender, p.Review.Body)
	case "pull_request_review_comment created":
		event = topic.Comment(id(p.Comment.ID), sender, p.Comment.Body)
		event.Ref = fmt.Sprint("/pulls/comments/", p.Comment.ID)
		event.Chat.Thread = strconv.FormatInt(cmp.Or(p.Comment.InReplyTo, p.Comment.ID), 10)
		event.About += forge.OnFile(p.Comment.Path, p.Comment.Line) + forge.Hunk(p.Comment.Hunk)
	default:
		return nil
	}
	return []adapter.Event{event}
}

// needsReview holds only for the author's own doing. Only the sender is admitted, and must not vouch for a stranger's changes by updating their branch.
func (p payload) needsReview() bool {
	switch pull := p.PullRequest; p.Action {
	case "opened", "reopened", "synchronize", "ready_for_review":
		return pull.State == "open" && !pull.Draft && pull.User.ID == p.Sender.ID
	}
	return false
}
