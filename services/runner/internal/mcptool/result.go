package mcptool

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"warren/pkg/fault"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

const (
	maxResult = 4 << 20
	// maxFiles is for one result.
	maxFiles        = 10
	downloadsFolder = "downloads/"
	nameLength      = 12
)

// endings has only kinds that are safe to leave in a workspace under their usual names.
var endings = map[string]string{
	"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp",
	"audio/wav": ".wav", "audio/mpeg": ".mp3", "audio/ogg": ".ogg", "application/pdf": ".pdf", "text/plain": ".txt",
}

// render makes text of a result. What is not text is saved in the workspace, if a command could have saved it.
func render(ctx context.Context, env tool.Env, result *mcp.CallToolResult, censor *strings.Replacer) (string, error) {
	var parts []string
	hasText, files := false, 0
	save := func(mediaType string, data []byte) string {
		what := fmt.Sprintf("%.100s, %s", cmp.Or(mediaType, "data"), humanize.IBytes(uint64(len(data))))
		if files++; !result.IsError && files <= maxFiles {
			if path, err := download(ctx, env, mediaType, censor.Replace(string(data))); err == nil {
				return "[" + what + ", saved as " + path + "]"
			}
		}
		return "[" + what + ", not kept]"
	}
	for _, content := range result.Content {
		switch part := content.(type) {
		case *mcp.TextContent:
			parts, hasText = append(parts, part.Text), hasText || part.Text != ""
		case *mcp.ImageContent:
			parts = append(parts, save(part.MIMEType, part.Data))
		case *mcp.AudioContent:
			parts = append(parts, save(part.MIMEType, part.Data))
		case *mcp.ResourceLink:
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", cmp.Or(part.Title, part.Name), part.URI, part.Description)))
		case *mcp.EmbeddedResource:
			if resource := part.Resource; resource != nil && resource.Blob != nil {
				parts = append(parts, resource.URI+" "+save(resource.MIMEType, resource.Blob))
			} else if resource != nil {
				parts = append(parts, resource.URI+":\n"+resource.Text)
			}
		}
	}
	// A server that has both gives the same in each.
	if result.StructuredContent != nil && !hasText {
		structured, _ := json.Marshal(result.StructuredContent) // It was JSON.
		parts = append(parts, string(structured))
	}
	text := cmp.Or(censor.Replace(strings.Join(parts, "\n")), "[The result is empty.]")
	if len(text) > maxResult {
		text = fmt.Sprintf("%s\n[The result was cut off here, at %d MiB.]", strings.ToValidUTF8(text[:maxResult], ""), maxResult>>20)
	}
	if result.IsError {
		return "", tool.Mistake("%s", text)
	}
	return text, nil
}

// download names a file after its contents, so that a call which is repeated adds none. Downloads are never
// pruned, unlike long results: one may be what the user asked for, and answers link to it.
func download(ctx context.Context, env tool.Env, mediaType, content string) (path string, _ error) {
	version, ending := fmt.Sprintf("%x", sha256.Sum256([]byte(content))), cmp.Or(endings[mediaType], ".bin")
	path = downloadsFolder + version[:nameLength] + ending
	switch earlier, err := env.Files.Stat(ctx, path); {
	case err != nil && !fault.Is(err, fault.NotFound):
		return "", err
	case err == nil && earlier.Version == version:
		return path, nil
	case err == nil: // It has been edited since.
		path = downloadsFolder + strings.ToLower(rand.Text()[:nameLength]) + ending
	}
	// Another run may save the same file first, which must not cost this call its files.
	return path, tool.Vetted(env.Files, env.Policy).Write(ctx, path, vfs.AnyVersion, strings.NewReader(content))
}
