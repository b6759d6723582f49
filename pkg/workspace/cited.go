package workspace

import (
	"cmp"
	"context"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/policy"
	"warren/pkg/vfs"
)

// Cited is [CompositeFilesystem.File], but where the published settings allow it, someone
// with only "run" also gets the definition's knowledge. They must know the path: nothing lists it for them.
func (c *CompositeFilesystem) Cited(ctx context.Context, path string) (vfs.File, error) {
	own, missing := c.File(ctx, path)
	if !fault.Is(missing, fault.NotFound) || c.agent.Level() != access.Use {
		return own, missing
	}
	asAgent := *c
	asAgent.definition = c.occupied
	settings, _, err := asAgent.Settings(ctx, c.agent.Published())
	if err != nil {
		return vfs.File{}, err
	}
	if path, _ = cleanPath(path); !settings.OpenCitations || !vfs.Within(path, "knowledge") {
		return own, missing
	}
	// What the agent may not read freely is no source of its citations.
	if rules, err := (policy.Store{Store: c.store}).Load(ctx, c.agent, settings.Permissions, ""); err != nil || rules.Hides(path) {
		return own, cmp.Or(err, missing)
	}
	return c.occupied.file(ctx, path)
}
