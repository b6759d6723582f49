package mcptool

import (
	"context"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/model"
	"warren/pkg/tool"
	"warren/pkg/toolfile"
)

// Listed is [Source.Tools] for a caller who will run none of them, and so reaches no server. It has what
// each last listed, and those of assumed that are a server's by their names, whatever state that is in.
func (s *Source) Listed(ctx context.Context, agent access.Agent, entries []toolfile.Entry, assumed []model.ToolSpec) (tool.Set, error) {
	var offerings []offering
	for _, entry := range mcpconfig.Entries(entries) {
		if entry.Problem != nil || entry.Disabled {
			continue
		}
		target, err := s.state.Resolve(ctx, agent, entry.Server)
		if err != nil {
			return nil, err
		}
		if target.Forbidden {
			continue
		}
		listing, err := s.state.Listing(ctx, target)
		if err != nil {
			return nil, err
		}
		offerings = append(offerings, offering{target: target, tools: withAssumed(target.Name, listing.Tools, assumed)})
	}
	return s.offer(Caller{Agent: agent}, offerings), nil
}

func withAssumed(server string, listed []mcpstate.Tool, assumed []model.ToolSpec) []mcpstate.Tool {
	offers := make([]mcpconfig.Offer, len(listed))
	for i, one := range listed {
		offers[i] = mcpconfig.Offer{Server: server, Tool: one.Name}
	}
	names := mcpconfig.ToolNames(offers)
	for _, spec := range assumed {
		if own, ok := strings.CutPrefix(spec.Name, mcpconfig.ToolPrefix(server)); ok && !slices.Contains(names, spec.Name) {
			listed = append(listed, mcpstate.Tool{Name: own, Description: spec.Description, Schema: spec.Schema})
		}
	}
	return listed
}
