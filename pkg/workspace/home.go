package workspace

import (
	"context"
	"path"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// MountFor returns where a write to a path would go, or why none could.
func (c *CompositeFilesystem) MountFor(ctx context.Context, path string) (string, error) {
	_, tree, err := c.destination(ctx, path)
	if err != nil {
		return "", err
	}
	return tree.mount, nil
}

// Shared reports whether someone else could read what was written to a path.
// A path that can't be written is not shared.
func (c *CompositeFilesystem) Shared(ctx context.Context, path string) (bool, error) {
	if !c.agent.HasEditors() {
		return false, nil
	}
	mount, err := c.MountFor(ctx, path)
	if refusal, refused := fault.As(err); refused && refusal.Kind != fault.Unavailable {
		return false, nil
	}
	return mount == vfs.MountDefinition, err
}

// destination returns the clean path and the tree of a write.
func (c *CompositeFilesystem) destination(ctx context.Context, raw string) (string, *tree, error) {
	file, err := c.writable(raw)
	if err != nil {
		return "", nil, err
	}
	tree, err := c.home(ctx, file)
	return file, tree, err
}

// home chooses the tree that a write to a clean path goes to.
func (c *CompositeFilesystem) home(ctx context.Context, file string) (*tree, error) {
	trees := c.treesOf(file)
	switch {
	case len(trees) == 1:
		return trees[0], c.checkWritable(trees[0])
	case c.definition.readOnly:
		return c.personal, c.checkBeside(ctx, file)
	}
	// An editor's new file is for everyone, but one that is personal stays so.
	for _, tree := range trees {
		if _, err := tree.file(ctx, file); !fault.Is(err, fault.NotFound) {
			return tree, err
		}
	}
	if personal, err := c.staysPersonal(ctx, file); personal || err != nil {
		return c.personal, err
	}
	return c.definition, nil
}

// staysPersonal is true of an archived skill's files, and of those that are added to a personal skill.
// The nearest folder that holds any file decides.
func (c *CompositeFilesystem) staysPersonal(ctx context.Context, file string) (bool, error) {
	if vfs.Within(file, "skills/.archive") {
		return true, nil
	}
	for folder := path.Dir(file); strings.HasPrefix(folder, "skills/"); folder = path.Dir(folder) {
		from, to := span(folder)
		for _, tree := range []*tree{c.definition, c.personal} {
			if inside, err := tree.scan(ctx, from, to, 1); err != nil || len(inside) > 0 {
				return tree == c.personal, err
			}
		}
	}
	return false, nil
}

func (c *CompositeFilesystem) checkWritable(t *tree) error {
	switch {
	case c.personal.readOnly:
		return fault.Missing("agent")
	case t.readOnly:
		return errDefinitionReadOnly
	}
	return nil
}

// checkBeside refuses a personal file that the agent would never see, because
// the definition has its name, or has a file where it needs a folder.
func (c *CompositeFilesystem) checkBeside(ctx context.Context, file string) error {
	if err := c.checkWritable(c.personal); err != nil {
		return err
	}
	from, to := span(file)
	inside, err := c.occupied.scan(ctx, from, to, 1)
	taken := len(inside) > 0
	for name := file; name != "." && !taken && err == nil; name = path.Dir(name) {
		_, err = c.occupied.file(ctx, name)
		if taken = err == nil; fault.Is(err, fault.NotFound) {
			err = nil
		}
	}
	if taken {
		return fault.New(fault.Forbidden, "name_in_definition", "the agent's definition has that name, and only its editors can change it; save your own file under another name than %s", file)
	}
	return err
}
