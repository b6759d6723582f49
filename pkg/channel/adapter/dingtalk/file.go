package dingtalk

import (
	"archive/zip"
	"bytes"
	"context"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
)

const maxFileSize = 10 << 20

// A bot can send only these. Any other file goes in a zip.
var (
	pictureTypes = []string{".png", ".jpg", ".gif"}
	fileTypes    = []string{"xlsx", "pdf", "zip", "rar", "doc", "docx"}
)

func (d *dingtalk) sendFile(ctx context.Context, message adapter.Message) error {
	template, content, err := d.attach(ctx, *message.File)
	if err != nil {
		return wire.NotSent(err)
	}
	if message.Text != "" {
		if err := d.post(ctx, message.Chat, "sampleText", map[string]string{"content": message.Text}); err != nil {
			return err
		}
	}
	return d.post(ctx, message.Chat, template, content)
}

// attach uploads a file, and returns the message that shows it.
func (d *dingtalk) attach(ctx context.Context, file adapter.File) (template string, content map[string]string, err error) {
	if extension := wire.Picture(file.Content); slices.Contains(pictureTypes, extension) {
		id, err := d.upload(ctx, "image", adapter.File{Name: "image" + extension, Content: file.Content})
		return "sampleImageMsg", map[string]string{"photoURL": id}, err
	}
	fileType := strings.ToLower(strings.TrimPrefix(path.Ext(file.Name), "."))
	if !slices.Contains(fileTypes, fileType) {
		file, fileType = zipped(file), "zip"
	}
	id, err := d.upload(ctx, "file", file)
	return "sampleFile", map[string]string{"mediaId": id, "fileName": file.Name, "fileType": fileType}, err
}

func (d *dingtalk) upload(ctx context.Context, as string, file adapter.File) (string, error) {
	var uploaded struct {
		ID string `json:"media_id"`
	}
	err := d.media.Call(ctx, http.MethodPost, "upload", wire.Upload("media", file, map[string]string{"type": as}), &uploaded)
	return uploaded.ID, err
}

func zipped(file adapter.File) adapter.File {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	// Writing to memory can't fail.
	entry, _ := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Now()})
	_, _ = entry.Write(file.Content)
	_ = archive.Close()
	return adapter.File{Name: file.Name + ".zip", Content: content.Bytes()}
}
