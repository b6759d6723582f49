package host

import (
	"context"
	"encoding/json"
	"strings"

	"warren/pkg/model"
	"warren/pkg/personal"
	"warren/pkg/tool"
)

// FileTools has the workspace's file tools reach the real folder and the allowed directories.
// Each call is judged, and made, for where its path really leads.
func (m *Machine) FileTools(plain tool.Set) tool.Set {
	note := ""
	if allowed := m.Allowed(); len(allowed) > 0 {
		note = " An absolute path also reaches these allowed directories, where changes can't be undone: " + strings.Join(allowed, ", ") + "."
	}
	steered := make(tool.Set, len(plain))
	for i, inner := range plain {
		steered[i] = inner.Steered(func(arguments json.RawMessage) (tool.Invocation, error) { return m.steer(inner, arguments) })
		steered[i].Spec.Description += note
	}
	return steered
}

func (m *Machine) steer(inner *tool.Tool, arguments json.RawMessage) (call tool.Invocation, _ error) {
	var fields map[string]any
	if err := json.Unmarshal(arguments, &fields); err != nil {
		return call, err
	}
	named, _ := fields["path"].(string) // Without one, it is the top.
	place, err := m.Resolve(named)
	if err != nil {
		return call, err
	}
	fields["path"] = place.Path()
	if arguments, err = json.Marshal(fields); err != nil {
		return call, err
	}
	call, err = tool.Set{inner}.Prepare(model.Call{Tool: inner.Spec.Name, Arguments: string(arguments)})
	switch {
	case err != nil, strings.HasPrefix(place.Path()+"/", "agents/"+m.AgentID()+"/"):
		// Transcripts are only in the workspace.
		return call, err
	case inner.Effect == tool.ReadOnly:
	case m.Versions(place):
		return call.Within(func(ctx context.Context, env tool.Env, run tool.Running) (string, error) {
			if err := m.TakeIn(ctx, place); err != nil {
				return "", err
			}
			return run(ctx, env)
		}), nil
	default:
		direct := *inner
		direct.Effect, call.Tool = tool.External, &direct
	}
	call.Reach.OnHost = true
	return call.Within(func(ctx context.Context, env tool.Env, run tool.Running) (string, error) {
		if err := m.Sync(ctx, personal.ByHand); err != nil {
			return "", err
		}
		files := &disk{FS: env.Files, machine: m, hides: env.Policy.Hides}
		// An edit keeps whatever else has changed in its file.
		if len(call.Reach.Reads) == 0 {
			files.shown = env.Shown
		}
		if env.Files = files; env.Rehearse != nil {
			env.Files = env.Rehearse(files)
		}
		text, err := run(ctx, env)
		if files.hid {
			text += tool.ScreenedNote
		}
		return text, err
	}), nil
}
