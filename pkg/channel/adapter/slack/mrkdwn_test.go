package slack

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMarkdownBecomesSlacksOwn(t *testing.T) {
	for markdown, want := range map[string]string{
		"## The **plan**":                      "*The plan*",
		"**a** and *b*, ~~c~~, 2*3*4":          "*a* and _b_, ~c~, 2*3*4",
		"- one\n  * two\n> said":               "• one\n  • two\n> said",
		"**[a](https://a.example/?b=1&c=2)**":  "*<https://a.example/?b=1&amp;c=2|a>*",
		"`**a** <b>`":                          "`**a** &lt;b&gt;`",
		"```go\n# a **b**\n```\n**c**":         "```\n# a **b**\n```\n*c*",
		"````\n```\n````":                      "```\n`\u200b`\u200b`\n```",
		"[a](!channel) [<!here>](https://a.b)": "[a](!channel) <https://a.b|&lt;!here&gt;>",
	} {
		assert.Equal(t, want, mrkdwn(markdown))
	}
}
