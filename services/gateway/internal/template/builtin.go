package template

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"warren/pkg/policy"
	"warren/pkg/workspace"
)

// Each folder has a template.json, and the agent's files under definition/.
//
// Whoever starts from one counts as its sole author, so its rules would be their
// consent. None may allow anything that leaves Warren.
//
//go:embed builtin
var folders embed.FS

// builtInIDs is in the order in which they are offered.
var builtInIDs = []string{"personal-assistant", "data-analyst", "code-reviewer", "support-desk", "operations-triage", "research-lead"}

// manifest is a template.json.
type manifest struct {
	English     wording                  `json:"en"`
	Chinese     wording                  `json:"zh"`
	Permissions policy.Permissions       `json:"permissions"`
	Learning    workspace.LearningPolicy `json:"learning"`
}

type wording struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	StarterPrompts []string `json:"starterPrompts"`
}

func builtIn(language string) ([]Template, error) {
	all := make([]Template, len(builtInIDs))
	for i, name := range builtInIDs {
		var err error
		if all[i], err = load(name, language); err != nil {
			return nil, fmt.Errorf("load template %s: %w", name, err)
		}
	}
	return all, nil
}

func load(name, language string) (Template, error) {
	content, err := folders.ReadFile(path.Join("builtin", name, "template.json"))
	if err != nil {
		return Template{}, err
	}
	var read manifest
	if err := json.Unmarshal(content, &read); err != nil {
		return Template{}, err
	}
	words := read.English
	if base, _, _ := strings.Cut(language, "-"); strings.EqualFold(base, "zh") {
		words = read.Chinese
	}
	files, err := fs.Sub(folders, path.Join("builtin", name, "definition"))
	return Template{
		ID: name, Name: words.Name, Description: words.Description, Files: files,
		Settings: workspace.Settings{StarterPrompts: words.StarterPrompts, Permissions: read.Permissions, Learning: read.Learning},
	}, err
}
