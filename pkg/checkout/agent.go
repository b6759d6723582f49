package checkout

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/workspace"
)

// Agent is one agent on a server. None of its errors is a fault: a projection would take
// that for the refusal of one file, and put the draft's version in the place of someone's work.
type Agent struct {
	API client.Client
	ID  string
}

func (a Agent) list(ctx context.Context, checkout bool) (files []*warrenv1.DraftFile, revision int32, _ error) {
	query := url.Values{"checkout": {strconv.FormatBool(checkout)}}
	for page, err := range client.Pages[warrenv1.ListDraftFilesResponse](ctx, a.API, "/agents/"+a.ID+"/draft/files", query) {
		if err != nil {
			return nil, 0, fmt.Errorf("list the draft: %w", err)
		}
		files, revision = append(files, page.GetFiles()...), page.GetRevision()
	}
	return files, revision, nil
}

// read checks the bytes, since whatever a proxy put in their place would later be sent back as an edit.
func (a Agent) read(ctx context.Context, file *warrenv1.DraftFile) (content []byte, err error) {
	if content = []byte(file.GetText()); file.GetPath() != workspace.SettingsPath {
		path := client.FilePath(a.ID, file.GetPath()) + "?version=" + url.QueryEscape(file.GetVersion())
		if content, _, err = a.API.Raw(ctx, http.MethodGet, path, nil); err != nil {
			return nil, fmt.Errorf("read %s: %w", file.GetPath(), err)
		}
	}
	if versionOf(content) != file.GetVersion() {
		return nil, fmt.Errorf("%s did not arrive as the draft has it", file.GetPath())
	}
	return content, nil
}

func versionOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func (a Agent) push(ctx context.Context, zip []byte, revision int32, checkout bool) (int32, error) {
	var pushed warrenv1.PushDraftResponse
	path := fmt.Sprintf("/agents/%s/draft/files?revision=%d&checkout=%t", a.ID, revision, checkout)
	if err := a.API.Upload(ctx, http.MethodPost, path, zip, &pushed); err != nil {
		return 0, fmt.Errorf("change the draft: %w", err)
	}
	return pushed.GetRevision(), nil
}

// Publish publishes the draft if it is still at a revision, and returns the version's number.
func (a Agent) Publish(ctx context.Context, revision int32, note string) (int32, error) {
	var version warrenv1.Version
	if err := a.API.Call(ctx, http.MethodPost, "/agents/"+a.ID+"/publish", &warrenv1.PublishRequest{Revision: revision, Note: note}, &version); err != nil {
		return 0, fmt.Errorf("publish: %w", err)
	}
	return version.GetNumber(), nil
}
