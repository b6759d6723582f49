package mcpconfig

import (
	"regexp"
	"strings"
)

const (
	// maxToolName is what every provider takes.
	maxToolName = 64
	maxSlug     = 24
	hashLength  = 8

	mcpMark, apiMark = "mcp__", "api__"
)

var (
	notInSlug = regexp.MustCompile(`[^A-Za-z0-9-]+`)
	notInName = regexp.MustCompile(`[^A-Za-z0-9_-]`)
	notASCII  = regexp.MustCompile(`[^ -~]`)
)

// Offer is a tool of a server, both by their own names.
type Offer struct{ Server, Tool string }

// ToolNames returns what a model calls each tool: mcp__server__tool, in the
// characters that providers take. A name that had to be cut, or that cleaning
// made the same as another, ends in a hash, so none depends on the order.
func ToolNames(offers []Offer) []string { return toolNames(mcpMark, offers) }

// ToolPrefix is how the names of all a server's tools begin.
func ToolPrefix(server string) string { return toolPrefix(mcpMark, server) }

// APIToolNames is [ToolNames] for the operations of HTTP APIs: api__name__operation.
func APIToolNames(offers []Offer) []string { return toolNames(apiMark, offers) }

// APIToolPrefix is [ToolPrefix] for an HTTP API.
func APIToolPrefix(api string) string { return toolPrefix(apiMark, api) }

func toolNames(mark string, offers []Offer) []string {
	names, uses := make([]string, len(offers)), map[string]int{}
	for i, offer := range offers {
		names[i] = toolPrefix(mark, offer.Server) + notInName.ReplaceAllString(offer.Tool, "_")
		uses[names[i]]++
	}
	for i, offer := range offers {
		asWritten := names[i] == mark+offer.Server+"__"+offer.Tool
		if len(names[i]) > maxToolName || !asWritten && uses[names[i]] > 1 || notASCII.MatchString(offer.Tool) {
			names[i] = beforeHash(names[i], maxToolName) + hashOf(offer.Server+"\n"+offer.Tool)
		}
	}
	return names
}

func toolPrefix(mark, server string) string { return mark + slug(server) + "__" }

// slug is never empty and has no "__", so where it ends in a tool's name is clear.
func slug(server string) string {
	cleaned := strings.Trim(notInSlug.ReplaceAllString(server, "_"), "_")
	if cleaned == "" || len(cleaned) > maxSlug || notASCII.MatchString(server) {
		return strings.TrimPrefix(strings.TrimRight(beforeHash(cleaned, maxSlug), "_")+hashOf(server), "_")
	}
	return cleaned
}

// beforeHash cuts a name so that it has at most this length with a hash after it.
func beforeHash(name string, most int) string { return name[:min(len(name), most-hashLength-1)] }

func hashOf(original string) string { return "_" + digest(original)[:hashLength] }
