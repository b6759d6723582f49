package terminal

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"warren/pkg/client"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/terminal/internal/localfile"
	"warren/services/terminal/internal/screen"
)

type saveFlags struct {
	Output string `short:"o" default:"-" placeholder:"FILE" help:"A file or a folder to save it in, instead of standard output."`
	Force  bool   `short:"f" env:"-" help:"Replace a file that is there."`
}

// download saves an answer where the user said. name is for when that is a folder, and must not come from the server.
func (f saveFlags) download(ctx context.Context, api client.Client, path, name string) error {
	response, err := api.Open(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var content io.Reader = response.Body
	if version := strings.Trim(strings.TrimPrefix(response.Header.Get("ETag"), "W/"), `"`); len(version) == 2*sha256.Size {
		content = &checked{r: content, sum: sha256.New(), version: version}
	}
	if f.Output == localfile.Standard && forPerson() {
		return showText(content)
	}
	if info, err := os.Stat(f.Output); err == nil && info.IsDir() && f.Output != localfile.Standard {
		f.Output = filepath.Join(f.Output, name)
	}
	return localfile.Write(f.Output, content, f.Force)
}

func showText(content io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(vfs.Text(content), 2*workspace.MaxFileSize))
	if err != nil {
		return err
	}
	if bytes.IndexByte(text, 0) >= 0 || vfs.BinaryType(text) != "" {
		return failure(exitUsage, "this is not text, so it is not for a terminal; give --output FILE")
	}
	_, err = fmt.Println(strings.TrimSuffix(screen.Clean(string(text)), "\n"))
	return err
}

// checked fails at its end unless the bytes are those of a version.
type checked struct {
	r       io.Reader
	sum     hash.Hash
	version string
}

func (c *checked) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.sum.Write(p[:n]); errors.Is(err, io.EOF) && fmt.Sprintf("%x", c.sum.Sum(nil)) != c.version {
		return n, errors.New("the file did not arrive as the workspace has it")
	}
	return n, err
}
