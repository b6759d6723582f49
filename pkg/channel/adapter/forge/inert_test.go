package forge

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rendering "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

var (
	gfm         = goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(rendering.WithUnsafe()))
	ping        = regexp.MustCompile(`(^|\W)@\w`)
	quickAction = regexp.MustCompile(`(?im)^/(close|merge|label|assign)( |\s*$)`)
)

// isLive judges as forges do: commands by the lines, and mentions by the page that another parser makes.
func isLive(t *testing.T, markdown string) bool {
	var page bytes.Buffer
	require.NoError(t, gfm.Convert([]byte(markdown), &page))
	root, err := html.Parse(&page)
	require.NoError(t, err)
	return acts(root) || quickAction.MatchString(strings.Trim(strings.ReplaceAll(markdown, "\r", ""), " \t\n\v\f\x00"))
}

func acts(node *html.Node) bool {
	switch {
	case node.Type == html.TextNode:
		return ping.MatchString(node.Data)
	case node.Data == "code":
		return false
	case node.Data == "img":
		return true
	}
	for _, attribute := range node.Attr {
		if target, _ := url.PathUnescape(attribute.Val); attribute.Key == "href" && ping.MatchString(target) && target[0] == '@' {
			return true
		}
	}
	for child := range node.ChildNodes() {
		if acts(child) {
			return true
		}
	}
	return false
}

var liveTexts = []string{
	"@all", "hi @acme/team.", "_@all_", "你好@all", "aſ@all.b", `\@all`, "&#64;all", "&#x040;all", "&commat;all", "<p>&#64all", "@<!-- -->all @all",
	"[a](@all)", "[a](%40all)", `[a](\%40all)`, "[a](&#37;40all)", "[a]\n\n[a]:\n%40all", `<a href="%40all">a</a>`,
	"/close", "/CLOSE", "/cloſe", "a\n/label ~bug", "a\r\n/merge\r\n", "a\n\r/close", "/cl\rose", " \n\t/close", "\x00/close", "/close\v",
	"```\n/close\n```", "~~~\n/close", "```\na\n```\n/close", "`\n/close\n`",
	"`@all", "\\`@all`", "`a``b` @all `", "`a\n`@all`", "a | b\n-|-\n`a | @all`", "[a](b \"`\") @all `", "<1`a@b.c> @all `",
	"```\n```\n@all", "```\n````\n@all\n```", "````\n```\n````\n@all", "``` `\n@all\n```", "a\r```\r```\r@all", "```\n  ```\n@all\n```",
	"- a\n  ```\n@all\n  ```", "- ```\n  ```\n  @all\n  ```", "> ```\n@all\n> ```", "a\n    ~~~\n    @all", "<div>\n```\n@all\n```", "a <textarea>\n\n```\n@all\n```",
	"![a](https://a.example/b)", "<![a](b)", `<img src="a">`,
}

func TestTheJudgeOfInertTextKnowsLiveText(t *testing.T) {
	for _, text := range liveTexts {
		assert.True(t, isLive(t, text), "%q", text)
	}
}

// A reply may be cut anywhere, and each part is made inert by itself.
func FuzzInert(f *testing.F) {
	for _, text := range liveTexts {
		f.Add(text, uint(0))
		f.Add("see "+text, uint(4))
	}
	f.Fuzz(func(t *testing.T, text string, cut uint) {
		cut %= uint(len(text) + 1)
		for _, part := range []string{text[:cut], text[cut:]} {
			inert := Inert(part)
			require.True(t, utf8.ValidString(inert))
			require.False(t, isLive(t, inert), "%q became %q", part, inert)
		}
	})
}

func TestInertTextKeepsWhatPeopleCopy(t *testing.T) {
	for _, text := range []string{
		"```java\n@Override\nList<String> a; // b\n/usr/bin/env\n```\nThen `npm i @types/node`, as [it says](https://a.example/b?c=d%40e).",
		"1. It costs $5:\n   ~~~py\n   @cache\n\n   def a(): ...\n   ~~~\n2. Use `Vec<u8>`",
		"````md\n```\n@all\n```\n````",
		"Write to ada@a.example (or <https://a.example>), if 1 < 2 & 3.",
	} {
		assert.Equal(t, text, Inert(text))
	}
	assert.Equal(t, "@\u200bada: https://a.example/%40ada\n\u200b/close", Inert("@ada: https://a.example/@ada\r\n/close"))
}
