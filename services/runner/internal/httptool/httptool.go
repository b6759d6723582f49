// Package httptool gives runs the operations of web APIs as tools.
package httptool

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"warren/pkg/httpapi"
	"warren/pkg/mcpconfig"
	"warren/pkg/model"
	"warren/pkg/tool"
	"warren/pkg/toolfile"
)

// Caller is one run's way to call APIs.
type Caller struct {
	// Transport decides which addresses may be reached. It must not reuse connections:
	// on one that was reused, net/http itself repeats any request that has an Idempotency-Key.
	Transport http.RoundTripper
	// Fill is called for each call, so that a secret which was changed or deleted counts at once.
	Fill func(context.Context, httpapi.API) (httpapi.Filled, error)
}

// Tools leaves out the entries that have a problem.
func (c Caller) Tools(file toolfile.File) (tools tool.Set) {
	var offers []mcpconfig.Offer
	for _, entry := range httpapi.Entries(file) {
		for _, name := range entry.OperationNames() {
			tools = append(tools, c.tool(entry.API, entry.Operations[name]))
			offers = append(offers, mcpconfig.Offer{Server: entry.Name, Tool: name})
		}
	}
	for i, name := range mcpconfig.APIToolNames(offers) {
		tools[i].Spec.Name = name
	}
	return tools
}

func (c Caller) tool(api httpapi.API, operation httpapi.Operation) *tool.Tool {
	// No method says that a call is safe to repeat: some GETs act, and a PUT would undo what came since.
	effect := tool.External
	if operation.Idempotent {
		effect = tool.Idempotent
	}
	reach := func(arguments json.RawMessage) (tool.Reach, error) {
		call, err := operation.Bind(arguments)
		return tool.Reach{Destinations: []string{api.Endpoint().Host()}, Target: call.Method + " " + call.Path, Harmless: operation.Reads()}, err
	}
	spec := model.ToolSpec{Description: cmp.Or(operation.Description, operation.Method+" "+operation.Path), Schema: operation.Schema()}
	offered := tool.Foreign(spec, effect, reach, func(ctx context.Context, env tool.Env, arguments json.RawMessage) (string, error) {
		call, _ := operation.Bind(arguments) // It has passed once.
		return c.call(ctx, env, api, call)
	})
	offered.Group = api.Name
	return offered
}
