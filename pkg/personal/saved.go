package personal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/natefinch/atomic"

	"warren/pkg/projection"
	"warren/pkg/workspace"
)

const savedFile = "folder.json"

// saved is what an instance remembers of its folder. It is written after what it describes,
// so a crash can make an edit look like a conflict, and never like a deletion.
type saved struct {
	AgentID string
	// Stamp is the latest that the workspace is known to have reached.
	Stamp workspace.Stamp
	Bases map[string]projection.Content
	// SettingsFile and SettingsVersion identify the folder's settings and the workspace's, when they were last in step.
	SettingsFile, SettingsVersion string
	// Granted has the ids of wishes.
	Granted []string
}

func readSaved(state string) (last saved, _ error) {
	content, err := os.ReadFile(filepath.Join(state, savedFile))
	if err == nil {
		err = json.Unmarshal(content, &last)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return last, fmt.Errorf("read %s: %w", filepath.Join(state, savedFile), err)
	}
	return last, nil
}

// save takes a change that replaces maps and slices, and alters none.
func (i *Instance) save(change func(*saved)) error {
	next := i.saved
	if change(&next); reflect.DeepEqual(next, i.saved) {
		return nil
	}
	content, err := json.Marshal(next)
	if err == nil {
		err = atomic.WriteFile(filepath.Join(i.state, savedFile), bytes.NewReader(content))
	}
	if err != nil {
		return fmt.Errorf("save what is in step: %w", err)
	}
	i.saved = next
	return nil
}
