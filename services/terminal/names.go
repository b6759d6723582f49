package terminal

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/id"
	"warren/pkg/store"
)

// agentArg is the first argument of most commands.
type agentArg struct {
	Agent string `arg:"" help:"The agent's name or id."`
}

func (a agentArg) find(ctx context.Context, api client.Client) (*warrenv1.Agent, error) {
	given := strings.TrimSpace(a.Agent)
	if given == "" {
		return nil, failure(exitUsage, "name an agent")
	}
	// What looks like an id is one, or anyone could stand in for a deleted agent by naming theirs after it.
	if id.Valid(given) {
		var agent warrenv1.Agent
		return &agent, api.Call(ctx, http.MethodGet, "/agents/"+url.PathEscape(strings.ToLower(given)), nil, &agent)
	}
	similar, err := client.List(ctx, api, "/agents", url.Values{"query": {given}}, (*warrenv1.ListAgentsResponse).GetAgents, 0)
	if err != nil {
		return nil, err
	}
	return only(similar, "agent", given, (*warrenv1.Agent).GetName, func(agent *warrenv1.Agent) string {
		return fmt.Sprintf("%s (%s's, from %s)", agent.GetId(), agent.GetOwnerName(), when(agent.GetCreatedAt()))
	})
}

// only returns the one candidate that has a name, in any letter case. It never guesses: describe says how to tell several apart.
func only[T any](candidates []T, kind, name string, nameOf, describe func(T) string) (none T, _ error) {
	const mostSuggested = 10
	var named []T
	var described, similar []string
	for _, candidate := range candidates {
		if other := nameOf(candidate); store.Fold(other) == store.Fold(name) {
			named, described = append(named, candidate), append(described, describe(candidate))
		} else if quoted := fmt.Sprintf("%q", other); len(similar) <= mostSuggested && !slices.Contains(similar, quoted) {
			similar = append(similar, quoted)
		}
	}
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(named) > 1:
		return none, fmt.Errorf("%d are named %q, so give an id: %s", len(named), name, strings.Join(described, ", "))
	case len(similar) > mostSuggested:
		return none, fmt.Errorf("no %s is named %q; there is %s, and more", kind, name, strings.Join(similar[:mostSuggested], ", "))
	case len(similar) > 0:
		return none, fmt.Errorf("no %s is named %q; there is %s", kind, name, strings.Join(similar, ", "))
	}
	return none, fmt.Errorf("no %s is named %q", kind, name)
}

func pathOf(agent *warrenv1.Agent, rest string) string {
	return "/agents/" + agent.GetId() + rest
}

// byIDOrName is [only], unless a candidate has what was given as its id.
func byIDOrName[T any](candidates []T, kind, given string, idOf, nameOf func(T) string) (T, error) {
	if i := slices.IndexFunc(candidates, func(candidate T) bool { return idOf(candidate) == given }); i >= 0 {
		return candidates[i], nil
	}
	return only(candidates, kind, given, nameOf, idOf)
}
