package bundle

import (
	"context"
	"path"
	"slices"
	"strings"

	"warren/pkg/archive"
	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

const separator = "\n\n"

var errNoRoom = fault.New(fault.TooLarge, "file_too_large", "with it the instructions would pass %d KiB", vfs.MaxInstructionsSize>>10)

func heading(source string) string { return "<!-- From " + source + " -->" + separator }

// joinInstructions puts in AGENTS.md all that another platform would have put in the prompt. Any
// other file is personal, and would be lost on sharing. With nothing to join, its bytes stay as they are.
func (r *reader) joinInstructions() error {
	sources := []string{vfs.InstructionsPath, "CLAUDE.md", ".claude/CLAUDE.md"}
	if r.Format == OpenClaw || r.Format == QwenPaw {
		sources = append(sources, "SOUL.md", "IDENTITY.md", "TOOLS.md")
	}
	sources = append(sources, slices.DeleteFunc(r.under(".claude/rules"), func(rule string) bool { return path.Ext(rule) != ".md" })...)

	var parts, texts []string
	if r.preamble != "" {
		parts = append(parts, r.preamble)
	}
	var first archive.File
	for _, source := range sources {
		if !r.has(source) {
			continue
		}
		text, err := textOf(r.left[source])
		if err == nil && len(parts) > 0 && len(strings.Join(parts, separator))+len(separator+heading(source)+text) >= vfs.MaxInstructionsSize {
			err = errNoRoom
		}
		if err != nil {
			if r.noteUnreadable(source, Attention, err); source == vfs.InstructionsPath {
				return nil
			}
			continue
		}
		if permission.Redact(text) != text {
			r.Note(Item{Source: source, Outcome: Attention, Reason: mayHoldKey})
		}
		// The other names are often only a pointer to AGENTS.md, or a copy of it.
		switch text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), "@"+vfs.InstructionsPath)); {
		case first.Path == "":
			first, parts = r.left[source], append(parts, text)
		case text != "" && !slices.Contains(texts, text):
			parts = append(parts, heading(source)+text)
		}
		texts = append(texts, text)
		if source != vfs.InstructionsPath {
			r.count(Item{Source: source, Outcome: InDefinition, Target: vfs.InstructionsPath, Reason: joined})
		}
		// A copy would look like the place to change it, and change nothing.
		r.take(source)
	}
	return r.putInstructions(first, parts)
}

func (r *reader) putInstructions(first archive.File, parts []string) error {
	file, item := first, Item{Target: vfs.InstructionsPath}
	if len(parts) == 0 {
		return nil
	}
	if first.Path == vfs.InstructionsPath {
		item.Source = first.Path
	}
	if len(parts) > 1 || first.Path == "" {
		file = archive.Of(vfs.InstructionsPath, []byte(strings.Join(parts, separator)+"\n"))
		if _, err := textOf(file); err != nil {
			r.noteUnreadable(vfs.InstructionsPath, Attention, err)
		}
	}
	file.Path = vfs.InstructionsPath
	return r.put(workspace.Incoming{File: file}, false, item)
}

// textOf reads a file as a run would.
func textOf(file archive.File) (string, error) {
	return file.Stored().Text(context.Background(), vfs.MaxInstructionsSize)
}
