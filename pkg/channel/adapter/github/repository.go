package github

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"strconv"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

var room = regexp.MustCompile(`^([\w-]+/\.*[\w-][\w.-]*)#(\d+)$`)

// locate returns the path of a chat's repository, and its number there.
func locate(chat adapter.Chat) (repository, number string, _ error) {
	parts := room.FindStringSubmatch(chat.ID)
	if parts == nil || !chat.Room {
		return "", "", fault.New(fault.Invalid, "invalid_field", "an address on GitHub must be like room:owner/repository#12")
	}
	return "/repos/" + parts[1], parts[2], nil
}

// Send posts below the pull request what its thread refuses, as it does once its first comment has been deleted.
func (g *github) Send(ctx context.Context, message adapter.Message) error {
	repository, number, err := locate(message.Chat)
	if err != nil {
		return err
	}
	comment := map[string]any{"body": message.Text}
	if thread := message.Chat.Thread; thread != "" {
		err := forge.Post(ctx, g.api, repository+"/pulls/"+number+"/comments/"+url.PathEscape(thread)+"/replies", comment)
		if !fault.Is(err, fault.Invalid) {
			return err
		}
	}
	return forge.Post(ctx, g.api, repository+"/issues/"+number+"/comments", comment)
}

// IsMember asks, because an event's author_association misses those whose membership is private, and counts members who have no access.
func (g *github) IsMember(ctx context.Context, event adapter.Event) (bool, error) {
	api := g.api
	api.Judge = func(response *wire.Response) error {
		if response.Status/100 == 2 && response.Status != http.StatusNoContent {
			return forge.Unexpected(response, fault.Busy)
		}
		return judge(response)
	}
	repository, _, err := locate(event.Chat)
	if err == nil {
		err = api.Call(ctx, http.MethodGet, repository+"/collaborators/"+url.PathEscape(event.Sender.Name), nil, nil)
	}
	if forge.IsMissing(err) {
		return false, nil
	}
	return err == nil, err
}

type changedFile struct {
	Filename, Status, Patch string
	Previous                string `json:"previous_filename"`
}

func (f changedFile) Change() forge.Change {
	switch f.Status {
	case "added":
		return forge.Change{To: f.Filename, Patch: f.Patch}
	case "removed":
		return forge.Change{From: f.Filename, Patch: f.Patch}
	}
	return forge.Change{From: cmp.Or(f.Previous, f.Filename), To: f.Filename, Patch: f.Patch}
}

// Download gets a pull request's diff, which is the only file that an event has.
func (g *github) Download(ctx context.Context, file adapter.File) (adapter.File, error) {
	changes, err := forge.Changes[changedFile](ctx, g.api, file.Ref)
	file.Content = forge.Diff(changes)
	return file, err
}

func (g *github) ShowProgress(ctx context.Context, on adapter.Progress) (string, error) {
	repository, _, err := locate(on.Chat)
	if err != nil || on.Ref == "" {
		return "", err
	}
	var reaction struct{ ID int64 }
	path := repository + on.Ref + "/reactions"
	err = g.api.Call(ctx, http.MethodPost, path, map[string]string{"content": "eyes"}, &reaction)
	return path + "/" + strconv.FormatInt(reaction.ID, 10), err
}

func (g *github) HideProgress(ctx context.Context, on adapter.Progress) error {
	if on.Handle == "" {
		return nil
	}
	return g.api.Call(ctx, http.MethodDelete, on.Handle, nil, nil)
}
