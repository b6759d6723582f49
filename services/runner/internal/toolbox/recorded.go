package toolbox

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"warren/pkg/check"
	"warren/pkg/model"
	"warren/pkg/search"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

// installed are the tools that an installation may lack, whatever the definition says. A check that names one is given it.
var installed = []string{"web_search", "outbound_send"}

// inside is the one tool that has an outside effect and reaches only the attempt's own subagents.
const inside = "task_cancel"

func specsOf(c *check.Check) (specs []model.ToolSpec) {
	for _, named := range c.OutsideTools() {
		specs = append(specs, named.Spec())
	}
	return specs
}

// recorded has every tool that acts outside Warren answer from a check's recording. Their effects
// decide that and not their names, so a tool that is added later can't act from a check either.
func recorded(tools tool.Set, c *check.Check) tool.Set {
	tools = slices.Clone(tools)
	for _, spec := range specsOf(c) {
		if slices.Contains(installed, spec.Name) && tools.Find(spec.Name) == nil {
			tools = append(tools, tool.Foreign(spec, tool.External, func(json.RawMessage) (tool.Reach, error) { return tool.Reach{}, nil }, nil))
		}
	}
	for i, actual := range tools {
		if actual.Effect == tool.External || actual.Effect == tool.Idempotent && actual.Spec.Name != inside {
			tools[i] = replayed(actual, c.Recording)
		}
	}
	return tools
}

// replayed checks and describes each call as the actual tool would, so that the same rules catch it.
func replayed(actual *tool.Tool, recording check.Recording) (stand *tool.Tool) {
	name := actual.Spec.Name
	stand = actual.Steered(func(arguments json.RawMessage) (tool.Invocation, error) {
		call, err := tool.Set{actual}.Prepare(model.Call{Tool: name, Arguments: string(arguments)})
		call.Tool, call.Reach.Recorded = stand, true
		return call.Within(func(context.Context, tool.Env, tool.Running) (string, error) {
			switch answer, found := recording.Find(name, string(arguments)); {
			case !found:
				return "", tool.Mistake("no answer is recorded for this call of %s, so it was not made", name)
			case answer.Error:
				return "", tool.Mistake("%s", answer.Answer)
			default:
				return answer.Answer, nil
			}
		}), err
	})
	stand.Effect = tool.Idempotent
	return stand
}

// withoutChecks keeps an agent from finding the made-up facts of its checks, and taking them for knowledge.
func withoutChecks(find search.Func) search.Func {
	return func(ctx context.Context, query search.Query, limit int, hides func(string) bool) (search.Result, error) {
		return find(ctx, query, limit, func(path string) bool {
			return strings.HasPrefix(path, vfs.ChecksFolder+"/") || hides != nil && hides(path)
		})
	}
}
