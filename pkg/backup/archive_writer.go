package backup

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/zstd"

	"warren/pkg/secret"
	"warren/pkg/store"
)

// partSize is about how much of a table one entry holds. A tar needs each entry's size first.
const partSize = 1 << 20

// archiveWriter writes a tar, compressed and then encrypted. It holds nothing that needs closing if it is abandoned.
type archiveWriter struct {
	entries *tar.Writer
	// layers are closed in this order.
	layers  []io.Closer
	taken   time.Time
	summary Summary
}

func newArchiveWriter(w io.Writer, key secret.Key, manifest Manifest) (*archiveWriter, error) {
	encrypted, err := key.Encrypt(w)
	if err != nil {
		return nil, err
	}
	// One core is enough to take from a runner that is serving.
	compressed, err := zstd.NewWriter(encrypted, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return nil, err
	}
	a := &archiveWriter{entries: tar.NewWriter(compressed), taken: manifest.Taken}
	a.layers = []io.Closer{a.entries, compressed, encrypted}
	return a, a.addJSON(manifestName, manifest)
}

func (a *archiveWriter) add(name string, size int64, content io.Reader) error {
	if err := a.entries.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: a.taken, Format: tar.FormatPAX}); err != nil {
		return err
	}
	_, err := io.CopyN(a.entries, content, size)
	return err
}

func (a *archiveWriter) addJSON(name string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return a.add(name, int64(len(encoded)), bytes.NewReader(encoded))
}

// addTable begins each part with the names of the columns.
func (a *archiveWriter) addTable(table store.Table, rows store.Rows) error {
	var part bytes.Buffer
	lines, parts := json.NewEncoder(&part), 0
	lines.SetEscapeHTML(false)
	flush := func() error {
		if part.Len() == 0 {
			return nil
		}
		parts++
		return a.add(fmt.Sprintf("%s%s/%06d.jsonl", tablesFolder, table.Name, parts), int64(part.Len()), &part)
	}
	for row, err := range rows {
		if err == nil && part.Len() == 0 {
			err = lines.Encode(columnNames(table))
		}
		if err == nil {
			err = lines.Encode(row)
		}
		if err == nil && part.Len() >= partSize {
			err = flush()
		}
		if err != nil {
			return err
		}
		a.summary.Rows++
	}
	return flush()
}

func columnNames(table store.Table) []string {
	names := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		names[i] = column.Name
	}
	return names
}

func (a *archiveWriter) addBlob(key string, content io.ReadSeeker) error {
	size, err := content.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = content.Seek(0, io.SeekStart)
	}
	if err != nil {
		return err
	}
	a.summary.Blobs++
	a.summary.BlobBytes += size
	return a.add(blobsFolder+key, size, content)
}

func (a *archiveWriter) finish() error {
	err := a.addJSON(summaryName, a.summary)
	for i := 0; err == nil && i < len(a.layers); i++ {
		err = a.layers[i].Close()
	}
	return err
}
