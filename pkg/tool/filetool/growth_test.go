package filetool_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/pkg/model"
	"warren/pkg/store/storetest"
	"warren/pkg/tool"
	"warren/pkg/workspace/workspacetest"
)

func BenchmarkGrowth(b *testing.B) {
	// run leaves a change staged, so that every turn finds the same files.
	run := func(w *workspacetest.Workspace, name string, arguments args) func() {
		encoded, err := json.Marshal(arguments)
		require.NoError(b, err)
		invocation, err := tools.Prepare(model.Call{Tool: name, Arguments: string(encoded)})
		require.NoError(b, err)
		return func() {
			_, err := invocation.Run(b.Context(), tool.Env{Files: w.Stage(), Sight: &tool.Sight{Pinned: w.File}})
			require.NoError(b, err)
		}
	}
	growthtest.Tenfold(b, "edit_file", 5000, func(size int) func() {
		w := workspacetest.New(b, storetest.SQLite(b))
		w.Write("a.txt", growthtest.Numbered("line %d of many\r\n", size))
		return run(w, "edit_file", args{"path": "a.txt", "old_string": "many\n", "new_string": "few\n", "replace_all": true})
	})
	for name, pattern := range map[string]string{"glob_files": "**/*.{txt,csv}", "grep_files": "absent"} {
		growthtest.Tenfold(b, name, 100, func(size int) func() {
			w := workspacetest.New(b, storetest.SQLite(b))
			w.WriteMany(strings.Repeat("a line\n", 100), strings.Fields(growthtest.Numbered("notes/%d/a.md ", size))...)
			return run(w, name, args{"pattern": pattern})
		})
	}
}
