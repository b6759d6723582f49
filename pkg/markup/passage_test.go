package markup_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"warren/pkg/markup"
)

func TestAPassageKeepsItsCodeAndItsMaths(t *testing.T) {
	for _, text := range []string{
		"Use `<img>`:\n\n```html\n<img src=a>\n![b](c)\n```",
		"If $a<b$, ask @ada or see <https://example.com>.",
	} {
		require.Equal(t, text, markup.Passage(text))
	}
}

func FuzzPassagesLoadNothingAndStayApart(f *testing.F) {
	const hidden = "```\n![a](https://example.com/a)\n<img src=b>\n```"
	for _, text := range []string{
		"![a](https://example.com/a)", "![a][b]\n\n[b]: https://example.com/a", `\\![a](b)`, "<img\nsrc=a>", `www.example.com\<img src=a>`,
		"<!-- open", "```go\ncut off", "1. Run\n   ~~~\n   cut off", "- ```\n  a\n```\nb", "$$\n```",
	} {
		f.Add(text, hidden)
	}
	viewer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	f.Fuzz(func(t *testing.T, first, second string) {
		var page strings.Builder
		require.NoError(t, viewer.Convert([]byte(markup.Passage(first)+"\n\n## Next\n\n"+markup.Passage(second)), &page))
		require.NotContains(t, page.String(), "<img")
		require.Contains(t, page.String(), "<h2>Next</h2>")
	})
}
