package forge

import (
	"context"
	"encoding/json"
	"net/http"

	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// Post makes a comment. Only the comment in the answer shows that it was made: a proxy's page for signing in is a 200 too.
func Post(ctx context.Context, api wire.API, path string, comment map[string]any) error {
	judge := api.Judge
	api.Judge = func(response *wire.Response) error {
		var made struct{ ID int64 }
		if response.Status/100 != 2 || json.Unmarshal(response.Body, &made) == nil && made.ID != 0 {
			return judge(response)
		}
		switch response.Status {
		case http.StatusCreated:
			return Unexpected(response, fault.Unavailable)
		case http.StatusAccepted: // GitLab has run it as a command, and would again.
			return fault.New(fault.Invalid, "not_taken", "%s took a comment for a command", api.Name)
		}
		return Unexpected(response, fault.Busy)
	}
	return api.Call(ctx, http.MethodPost, path, comment, nil)
}

// Unexpected returns the error for a success that is not the one that the forge would give.
func Unexpected(response *wire.Response, kind fault.Kind) error {
	failure := response.Fault(kind, "")
	failure.Message += ", but not as its API does; check baseUrl, and any proxy before it"
	return failure
}
