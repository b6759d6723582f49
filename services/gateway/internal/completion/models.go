package completion

import (
	"context"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/services/gateway/internal/agent"
)

// AsideSuffix after a model's name makes a request an aside.
const AsideSuffix = ":aside"

// maxModels bounds a list that the protocol has no pages for.
const maxModels = 10_000

// Model is an agent, under the name that a request finds it by.
type Model struct {
	// Called is the agent's name, since front ends show it, or its id if the name would not find it.
	Called string
	agent.Agent
}

// Models lists the agents that the caller may use, newest first.
func (d *Desk) Models(ctx context.Context) ([]Model, error) {
	agents, err := d.Agents.List(ctx, agent.Filter{}, "", maxModels)
	namesakes := map[string][]agent.Agent{}
	for _, one := range agents {
		namesakes[store.Fold(one.Name)] = append(namesakes[store.Fold(one.Name)], one)
	}
	models := make([]Model, len(agents))
	for i, one := range agents {
		models[i] = Model{Called: one.ID, Agent: one}
		if meant := preferOwn(namesakes[store.Fold(one.Name)]); len(meant) == 1 && meant[0].ID == one.ID && !id.Valid(one.Name) && !strings.HasSuffix(one.Name, AsideSuffix) {
			models[i].Called = one.Name
		}
	}
	return models, err
}

// Model finds an agent by what a request calls it.
func (d *Desk) Model(ctx context.Context, called string) (Model, error) {
	proof, err := d.find(ctx, called)
	if err != nil {
		return Model{}, err
	}
	found, err := d.Agents.Get(ctx, proof)
	return Model{Called: called, Agent: found}, err
}

func (d *Desk) find(ctx context.Context, called string) (proof access.Agent, err error) {
	agentID := strings.TrimSuffix(called, AsideSuffix)
	if !id.Valid(agentID) {
		agentID, err = d.idOf(ctx, agentID)
	}
	if err == nil {
		proof, err = d.Access.Agent(ctx, agentID, access.Use)
	}
	if fault.Is(err, fault.NotFound) {
		err = fault.New(fault.NotFound, "model_not_found", "you have no agent with the id or name %.120q; /v1/models lists those that you have", called)
	}
	return proof, err
}

func (d *Desk) idOf(ctx context.Context, name string) (string, error) {
	agents, err := d.Agents.List(ctx, agent.Filter{Query: name}, "", maxModels)
	if err != nil && !fault.Is(err, fault.Invalid) { // What can't be searched for is no agent's name.
		return "", err
	}
	folded := store.Fold(strings.TrimSpace(name))
	switch meant := preferOwn(slices.DeleteFunc(agents, func(one agent.Agent) bool { return store.Fold(one.Name) != folded })); len(meant) {
	case 0:
		return "", fault.Missing("agent")
	case 1:
		return meant[0].ID, nil
	default:
		return "", fault.New(fault.Invalid, "ambiguous_model", "%d of your agents are named %q; use an id, such as %s", len(meant), name, meant[0].ID)
	}
}

// preferOwn keeps anyone from taking over a name, and the messages sent to it, by sharing an agent.
func preferOwn(namesakes []agent.Agent) []agent.Agent {
	if own := slices.DeleteFunc(slices.Clone(namesakes), func(one agent.Agent) bool { return one.Level < access.Own }); len(own) > 0 {
		return own
	}
	return namesakes
}
