package workspace

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"warren/pkg/fault"
	"warren/pkg/policy"
	"warren/pkg/vfs"
)

// settingsPath makes the settings a file of the definition, so that they share
// its history, while no path can reach them.
const settingsPath = reservedFolder + "/settings.json"

const (
	defaultSteps, mostSteps     = 50, 1000
	defaultMinutes, mostMinutes = 30, 24 * 60
)

var imageName = regexp.MustCompile(`^[\w./:@\[\]-]{0,500}$`)

// Limits on starter prompts. The length is in characters.
const (
	MaxStarterPrompts = 6
	MaxStarterLength  = 300
)

// Settings are the part of a definition that its agent can't see or change.
// Zero means the default.
type Settings struct {
	ModelID      string `json:"modelId"`
	MaxSteps     int    `json:"maxSteps"`
	MaxMinutes   int    `json:"maxMinutes"`
	SandboxScope string `json:"sandboxScope"`
	// SandboxImage need not be on offer: a definition moves between installations, and the sandbox service decides.
	SandboxImage string `json:"sandboxImage"`
	// OpenCitations is as in [CompositeFilesystem.Cited].
	OpenCitations bool `json:"openCitations"`
	// StarterPrompts are shown to all who use the agent, even with only "run".
	StarterPrompts []string           `json:"starterPrompts"`
	Learning       LearningPolicy     `json:"learning"`
	Permissions    policy.Permissions `json:"permissions"`
}

// Equal reports whether both would be stored alike.
func (s Settings) Equal(other Settings) bool {
	one, err := s.encode()
	two, otherErr := other.encode()
	return cmp.Or(err, otherErr) == nil && one == two
}

// StepLimit is how often one run may call the model.
func (s Settings) StepLimit() int {
	return cmp.Or(s.MaxSteps, defaultSteps)
}

// TimeLimit is how long one run may work.
func (s Settings) TimeLimit() time.Duration {
	return time.Duration(cmp.Or(s.MaxMinutes, defaultMinutes)) * time.Minute
}

// Settings reads the settings as [CompositeFilesystem.Defined] does a file, and returns their version too.
func (c *CompositeFilesystem) Settings(ctx context.Context, revision int64) (settings Settings, version string, err error) {
	return c.definition.pinned(revision).settings(ctx)
}

func (t *tree) settings(ctx context.Context) (settings Settings, version string, err error) {
	file, err := t.file(ctx, settingsPath)
	if fault.Is(err, fault.NotFound) {
		return settings, "", nil
	}
	if err != nil {
		return settings, "", err
	}
	content, err := file.ReadAll(ctx)
	if err == nil {
		err = json.Unmarshal(content, &settings)
	}
	if err != nil {
		return settings, "", fmt.Errorf("read settings: %w", err)
	}
	return settings, file.Version, nil
}

// StageSettings returns the changes that replace the settings, for [CompositeFilesystem.Apply].
// base is as in [vfs.Change].
func (c *CompositeFilesystem) StageSettings(ctx context.Context, settings Settings, base string) ([]vfs.Change, error) {
	switch {
	case c.definition.readOnly:
		return nil, errDefinitionReadOnly
	case settings.MaxSteps < 0 || settings.MaxSteps > mostSteps:
		return nil, fault.New(fault.Invalid, "invalid_field", "maxSteps must be from 0 to %d", mostSteps)
	case settings.MaxMinutes < 0 || settings.MaxMinutes > mostMinutes:
		return nil, fault.New(fault.Invalid, "invalid_field", "maxMinutes must be from 0 to %d", mostMinutes)
	case !slices.Contains([]string{"", policy.PerConversation, policy.PerWorkspace}, settings.SandboxScope):
		return nil, fault.New(fault.Invalid, "invalid_field", "sandboxScope must be conversation, workspace or empty; wider scopes are an admin's choice")
	case !imageName.MatchString(settings.SandboxImage):
		return nil, fault.New(fault.Invalid, "invalid_field", "sandboxImage must be the name of an image, such as python:3.13, or empty")
	case len(settings.StarterPrompts) > MaxStarterPrompts:
		return nil, fault.New(fault.Invalid, "invalid_field", "an agent may have at most %d starter prompts", MaxStarterPrompts)
	}
	if err := settings.Learning.check(); err != nil {
		return nil, err
	}
	for _, prompt := range settings.StarterPrompts {
		if strings.TrimSpace(prompt) == "" {
			return nil, fault.New(fault.Invalid, "invalid_field", "a starter prompt may not be blank")
		}
		if err := fault.CheckLine("a starter prompt", prompt, 1, MaxStarterLength); err != nil {
			return nil, err
		}
	}
	content, err := settings.encode()
	if err != nil {
		return nil, err
	}
	return c.definition.prepare(ctx, settingsPath, base, strings.NewReader(content))
}

// encode is for people too, who read it in diffs.
func (s Settings) encode() (string, error) {
	if s.StarterPrompts == nil {
		s.StarterPrompts = []string{}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(s)
	return text.String(), err
}

// mergeSettings is mergeLines by whole fields. Lines could join half of one rule to half of another.
func mergeSettings(base, one, other string) (string, bool) {
	var fields [3]map[string]json.RawMessage
	for i, text := range []string{base, one, other} {
		if json.Unmarshal([]byte(text), &fields[i]) != nil {
			return "", false
		}
	}
	for name, value := range fields[1] {
		switch was, now := fields[0][name], fields[2][name]; {
		case bytes.Equal(value, was), bytes.Equal(value, now):
		case bytes.Equal(now, was):
			fields[2][name] = value
		default:
			return "", false
		}
	}
	var merged Settings
	joined, err := json.Marshal(fields[2])
	if err != nil || json.Unmarshal(joined, &merged) != nil {
		return "", false
	}
	text, err := merged.encode()
	return text, err == nil
}
