package runner

import (
	"warren/pkg/permission"
	"warren/pkg/tool"
	"warren/pkg/tool/filetool"
)

// testTools is empty, except in the build that the fault tests make.
var testTools tool.Set

// tools returns what every agent can call, and what judges the calls.
func tools() (tool.Set, permission.Engine) {
	var engine permission.Engine
	for _, extra := range testTools {
		engine.Allow = append(engine.Allow, extra.Spec.Name)
	}
	return append(filetool.All(), testTools...), engine
}
