package toolbox

import (
	"context"
	"net/http"

	"warren/pkg/httpapi"
	"warren/pkg/tool"
	"warren/pkg/vault"
	"warren/pkg/websearch"
	"warren/services/runner/internal/httptool"
)

func (t *Toolbox) webSearch(ctx context.Context, use Use) (tool.Set, error) {
	setup, err := t.setup(ctx, use)
	if err != nil {
		return nil, err
	}
	return t.Searcher.Tools(websearch.In(setup)), nil
}

func httpTools(secrets *vault.Vault, guarded http.RoundTripper) source {
	return func(_ context.Context, use Use) (tool.Set, error) {
		return httptool.Caller{Transport: guarded, Fill: func(ctx context.Context, api httpapi.API) (httpapi.Filled, error) {
			return api.Fill(ctx, secrets, use.Agent.Principal(), use.Agent.ID())
		}}.Tools(use.ToolFile), nil
	}
}
