package gitlab

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
)

type user struct {
	ID       int64
	Username string
	// Bot is in no event.
	Bot bool
}

func (u user) sender() adapter.Sender {
	return adapter.Sender{ID: strconv.FormatInt(u.ID, 10), Name: u.Username}
}

// issue is a merge request too.
type issue struct {
	ID, IID                                   int64
	Title, Description, State, Action, Oldrev string
	Draft, Confidential                       bool
	Author                                    int64               `json:"author_id"`
	Head                                      struct{ ID string } `json:"last_commit"`
}

type note struct {
	ID                 int64
	Note, Action, Type string
	System, Internal   bool
	On                 string `json:"noteable_type"`
	Discussion         string `json:"discussion_id"`
	Position           position
}

type payload struct {
	Kind         string          `json:"object_kind"`
	Type         string          `json:"event_type"`
	Attributes   json.RawMessage `json:"object_attributes"`
	User         user
	Issue        issue
	MergeRequest issue `json:"merge_request"`
	Changes      struct{ Draft struct{ Previous bool } }
	Project      struct {
		Path string `json:"path_with_namespace"`
	}
}

// ref is an event's [adapter.Event.Ref].
type ref struct {
	// Note is zero for a description.
	Note     int64    `json:",omitzero"`
	Position position `json:",omitzero"`
}

func (r ref) String() string {
	text, _ := json.Marshal(r) // It has only strings and numbers.
	if len(text) > adapter.MaxRefLength {
		return ref{Note: r.Note}.String()
	}
	return string(text)
}

func (g *gitlab) Receive(request *http.Request, body []byte) (adapter.Receipt, error) {
	if err := g.verify(request.Header, body); err != nil {
		return adapter.Receipt{}, err
	}
	return g.self.Sift(g.eventsIn(body)), nil
}

func (g *gitlab) eventsIn(body []byte) (events []adapter.Event) {
	var p payload
	if json.Unmarshal(body, &p) != nil || p.Project.Path == "" {
		return nil
	}
	if p.Kind == "note" {
		return p.comment()
	}
	var subject issue
	merging := p.Kind == "merge_request"
	if !merging && p.Kind != "issue" && p.Kind != "work_item" || json.Unmarshal(p.Attributes, &subject) != nil {
		return nil
	}
	topic := p.topic(subject, merging)
	// Moving or cloning an issue opens it anew, and must not put its author's words in the mouth of whoever did that.
	if subject.Action == "open" && subject.Author == p.User.ID {
		opening := topic.Opening(fmt.Sprint(p.Kind, ":", subject.ID), p.User.sender())
		opening.Ref, opening.Files = ref{}.String(), append(opening.Files, p.uploadsIn(opening.Text)...)
		events = append(events, opening)
	}
	if g.reviews && merging && p.needsReview(subject) {
		events = append(events, topic.Review(fmt.Sprintf("push:%d:%s", subject.ID, subject.Head.ID), p.User.sender()))
	}
	return events
}

func (p payload) topic(subject issue, merging bool) forge.Topic {
	topic := forge.Topic{Noun: "issue", Room: fmt.Sprint(p.Project.Path, "#", subject.IID), Title: subject.Title, Description: subject.Description}
	if merging {
		topic.Noun, topic.Room = "merge request", fmt.Sprint(p.Project.Path, "!", subject.IID)
		topic.Diff = fmt.Sprintf("%s/merge_requests/%d/diffs", projectPath(p.Project.Path), subject.IID)
	}
	return topic
}

// needsReview holds only for the author's own doing. Only the sender is admitted, and must not vouch for a stranger's changes by rebasing them.
func (p payload) needsReview(request issue) bool {
	changed := request.Action == "open" || request.Action == "reopen" || request.Action == "update" && (request.Oldrev != "" || p.Changes.Draft.Previous)
	return changed && request.State == "opened" && !request.Draft && request.Author == p.User.ID
}

func (p payload) comment() []adapter.Event {
	var n note
	// Before GitLab 16.11 there is no action, and no event for an edit.
	if json.Unmarshal(p.Attributes, &n) != nil || n.System || n.Action != "" && n.Action != "create" {
		return nil
	}
	topic := p.topic(p.Issue, false)
	if n.On == "MergeRequest" {
		topic = p.topic(p.MergeRequest, true)
	} else if n.On != "Issue" {
		return nil
	}
	event := topic.Comment(fmt.Sprint("note:", n.ID), p.User.sender(), n.Note)
	if n.Type != "" {
		event.Chat.Thread = n.Discussion
	}
	// Fewer people read an internal note than its issue, so it gets a workspace apart. A reply in its thread is internal too.
	if n.Internal || p.Type == "confidential_note" && !p.Issue.Confidential {
		event.Chat.ID, event.Chat.Thread = event.Chat.ID+internalMark, n.Discussion
	}
	reference := ref{Note: n.ID}
	if n.Position.NewPath != "" {
		event.About += forge.OnFile(n.Position.NewPath, n.Position.line())
	}
	// The lines of a thread that is out of date are not those of today's diff.
	if n.Position.Head == p.MergeRequest.Head.ID {
		reference.Position = n.Position
	}
	event.Ref, event.Files = reference.String(), append(event.Files, p.uploadsIn(n.Note)...)
	return []adapter.Event{event}
}

var uploadLink = regexp.MustCompile(`\]\(/uploads/([0-9a-f]{32})/([^\s()/]+)\)`)

// uploadsIn returns the files that a text links to. Their paths stay among the project's uploads, whatever it says.
func (p payload) uploadsIn(text string) (files []adapter.File) {
	for _, link := range uploadLink.FindAllStringSubmatch(text, maxLinks) {
		name, err := url.PathUnescape(link[2])
		if err != nil || strings.ContainsAny(name, `/\`) || strings.Trim(name, ".") == "" {
			continue
		}
		path := projectPath(p.Project.Path) + uploads + "/" + link[1] + "/" + url.PathEscape(name)
		if !slices.ContainsFunc(files, func(file adapter.File) bool { return file.Ref == path }) {
			files = append(files, adapter.File{Name: name, Ref: path})
		}
	}
	return files
}
