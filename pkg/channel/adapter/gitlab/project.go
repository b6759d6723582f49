package gitlab

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	// internalMark ends the ID of the room for an issue's or a merge request's internal notes.
	internalMark = " internal"
	uploads      = "/uploads"
	// maxLinks bounds the search for uploads in one text.
	maxLinks = 100
	// reporter is the lowest role that can read a private project's code.
	reporter = 20
)

var room = regexp.MustCompile(`^([\w.-]+(?:/[\w.-]+)+)([#!])(\d+)(` + internalMark + `)?$`)

// place has the API's paths for a chat.
type place struct {
	project, topic string
	internal       bool
}

func projectPath(name string) string { return "/projects/" + url.PathEscape(name) }

func locate(chat adapter.Chat) (place, error) {
	parts := room.FindStringSubmatch(chat.ID)
	if parts == nil || !chat.Room {
		return place{}, fault.New(fault.Invalid, "invalid_field", "an address on GitLab must be like room:group/project#12, or room:group/project!12 for a merge request")
	}
	project, collection := projectPath(parts[1]), "/issues/"
	if parts[2] == "!" {
		collection = "/merge_requests/"
	}
	return place{project: project, topic: project + collection + parts[3], internal: parts[4] != ""}, nil
}

// follow returns where an event was written.
func follow(chat adapter.Chat, reference string) (in place, to ref, err error) {
	if in, err = locate(chat); err == nil {
		err = json.Unmarshal([]byte(reference), &to)
	}
	return in, to, err
}

func (g *gitlab) Screen(ctx context.Context, event *adapter.Event) (bool, error) {
	if addressed, err := g.self.Screen(ctx, event); !addressed {
		return false, err
	}
	var sender user
	if err := g.api.Call(ctx, http.MethodGet, "/users/"+event.Sender.ID, nil, &sender); err != nil && !forge.IsMissing(err) {
		return false, err
	}
	event.Sender.Bot = sender.Bot
	if in, to, err := follow(event.Chat, event.Ref); err == nil && to.Position.line() > 0 {
		g.addHunk(ctx, event, in, to.Position)
	}
	return true, nil
}

func (g *gitlab) IsMember(ctx context.Context, event adapter.Event) (bool, error) {
	in, err := locate(event.Chat)
	if err != nil {
		return false, err
	}
	return g.isReporter(ctx, in, event.Sender.ID)
}

// isReporter counts higher roles, and those that come from the project's groups.
func (g *gitlab) isReporter(ctx context.Context, in place, userID string) (bool, error) {
	var member struct {
		State string
		Role  int `json:"access_level"`
	}
	err := g.api.Call(ctx, http.MethodGet, in.project+"/members/all/"+userID, nil, &member)
	if forge.IsMissing(err) {
		return false, nil
	}
	return member.State == "active" && member.Role >= reporter, err
}

// Download gets an upload, or a merge request's diff.
func (g *gitlab) Download(ctx context.Context, file adapter.File) (adapter.File, error) {
	if !strings.Contains(file.Ref, uploads+"/") {
		changes, err := forge.Changes[changedFile](ctx, g.api, file.Ref)
		file.Content = forge.Diff(changes)
		return file, err
	}
	response, err := g.api.Download(ctx, file.Ref)
	if err == nil {
		file.Content = response.Body
	}
	return file, err
}

// Send posts below the issue what was for a thread that has been deleted.
func (g *gitlab) Send(ctx context.Context, message adapter.Message) error {
	in, err := locate(message.Chat)
	if err != nil {
		return err
	}
	if message.File != nil {
		var uploaded struct{ Markdown string }
		if err := g.api.Call(ctx, http.MethodPost, in.project+uploads, wire.Upload("file", *message.File, nil), &uploaded); err != nil {
			return wire.NotSent(err)
		}
		message.Text += uploaded.Markdown // GitLab has cleaned the name in it.
	}
	note := map[string]any{"body": message.Text}
	if thread := message.Chat.Thread; thread != "" {
		if err := forge.Post(ctx, g.api, in.topic+"/discussions/"+url.PathEscape(thread)+"/notes", note); !forge.IsMissing(err) {
			return err
		}
	}
	if in.internal {
		if err := g.mayConfide(ctx, in); err != nil {
			return wire.NotSent(err)
		}
		note["internal"], note["confidential"] = true, true // The second is its name before GitLab 15.3.
	}
	return forge.Post(ctx, g.api, in.topic+"/notes", note)
}

// mayConfide is asked first because GitLab, without a word, makes public the internal note of someone who may not write one.
func (g *gitlab) mayConfide(ctx context.Context, in place) error {
	self, err := g.account(ctx)
	if err != nil {
		return err
	}
	may, err := g.isReporter(ctx, in, self.ID)
	if err == nil && !may {
		return fault.New(fault.Invalid, "not_taken", "the channel's account needs the Reporter role to write an internal note")
	}
	return err
}

func (g *gitlab) ShowProgress(ctx context.Context, on adapter.Progress) (string, error) {
	if on.Ref == "" {
		return "", nil
	}
	in, to, err := follow(on.Chat, on.Ref)
	if err != nil {
		return "", err
	}
	path := in.topic + "/award_emoji"
	if to.Note != 0 {
		path = fmt.Sprintf("%s/notes/%d/award_emoji", in.topic, to.Note)
	}
	var award struct{ ID int64 }
	err = g.api.Call(ctx, http.MethodPost, path, map[string]string{"name": "eyes"}, &award)
	return fmt.Sprint(path, "/", award.ID), err
}

func (g *gitlab) HideProgress(ctx context.Context, on adapter.Progress) error {
	if on.Handle == "" {
		return nil
	}
	return g.api.Call(ctx, http.MethodDelete, on.Handle, nil, nil)
}
