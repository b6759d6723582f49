package toolbox

import (
	"net/http"

	"warren/pkg/tool"
	"warren/pkg/tool/plantool"
	"warren/pkg/tool/skilltool"
	"warren/pkg/tool/webtool"
)

// commonTools has a line for each tool that is the same in every run. The model is shown them in this
// order. A tool that calls an address which a tenant chooses must do so through guarded.
func commonTools(guarded http.RoundTripper) (tools tool.Set) {
	tools = append(tools, webtool.Fetch(guarded))
	tools = append(tools, skilltool.All()...)
	tools = append(tools, plantool.Todo())
	return tools
}
