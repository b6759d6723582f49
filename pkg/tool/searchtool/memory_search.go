package searchtool

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"warren/pkg/extract"
	"warren/pkg/fault"
	"warren/pkg/search"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

//go:embed memory_search.md
var memorySearchDescription string

// maxGaps is small, since every search of a workspace repeats them.
const maxGaps = 3

type searchArgs struct {
	Query string `json:"query" jsonschema:"words that the text would have"`
}

var searchDeclaration = tool.Declare[searchArgs](
	"memory_search", tool.Describe(memorySearchDescription, map[string]int{"hits": search.DefaultLimit}), tool.ReadOnly)

func memorySearch(find search.Func) *tool.Tool {
	reach := func(args searchArgs) (tool.Reach, error) {
		_, err := search.ParseQuery(args.Query)
		return tool.Reach{Reads: []string{""}}, err
	}
	return searchDeclaration.Implement(reach, func(ctx context.Context, env tool.Env, args searchArgs) (string, error) {
		query, err := search.ParseQuery(args.Query)
		if err != nil {
			return "", err
		}
		// Saying that a hidden file matched would tell what is in it.
		result, err := find(ctx, query, search.DefaultLimit, env.Policy.Hides)
		if err != nil {
			return "", err
		}
		if env.Sight.Untrusted, err = anyUntrusted(ctx, env.Files, result.Hits); err != nil {
			return "", err
		}
		var lines []string
		for _, hit := range result.Hits {
			lines = append(lines, fmt.Sprintf("Source: %s#%d%s: %s", hit.Path, hit.Line, place(hit), hit.Text))
			env.Sight.Definition = env.Sight.Definition || hit.Mount == vfs.MountDefinition
		}
		if len(lines) == 0 {
			lines = append(lines, "No line matches. Try other words.")
		}
		for i, gap := range result.Gaps {
			env.Sight.Definition = env.Sight.Definition || gap.Mount == vfs.MountDefinition
			if i == maxGaps {
				lines = append(lines, "[More files were not searched in full.]")
				break
			}
			lines = append(lines, fmt.Sprintf("[%s was not searched in full: %s.]", gap.Path, gap.Problem))
		}
		return strings.Join(lines, "\n"), nil
	})
}

// anyUntrusted asks the files, since an index goes by contents and knows nothing of who wrote them.
func anyUntrusted(ctx context.Context, files vfs.Reader, hits []search.Hit) (bool, error) {
	asked := map[string]bool{}
	for _, hit := range hits {
		if asked[hit.Path] {
			continue
		}
		asked[hit.Path] = true
		switch file, err := files.Stat(ctx, hit.Path); {
		case fault.Is(err, fault.NotFound), file.Untrusted: // Nothing speaks for one that has just been deleted.
			return true, nil
		case err != nil:
			return false, err
		}
	}
	return false, nil
}

func place(hit search.Hit) string {
	if label := (extract.Part{Page: hit.Page, Sheet: hit.Sheet}).Label(); label != "" {
		return " (" + label + ")"
	}
	return ""
}
