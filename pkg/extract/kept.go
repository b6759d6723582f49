package extract

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// Version names what this package makes of a file. Change it whenever a file would give other text than before.
const Version = "text-3"

// retrySlowAfter is how long a file is taken to be too slow. The machine may only have been busy.
const retrySlowAfter = 24 * time.Hour

// kept is stored compressed. That gives it a checksum, and keeps it near the size of its file, since it counts against no quota.
type kept struct {
	Text Text
	// Until is zero if reading the file again would give the same.
	Until time.Time
}

// Load returns the text of a file for which [IsDocument] holds. It extracts it
// unless that has been done before, and keeps it with the file, a refusal too.
// It has as much of the file's scans as [Transcribe] has read.
func Load(ctx context.Context, file vfs.File) (Text, error) {
	text, err := loadOwn(ctx, file)
	if err != nil {
		return Text{}, err
	}
	return text.withTranscript(ctx, file)
}

// loadOwn leaves out what a model has read.
func loadOwn(ctx context.Context, file vfs.File) (Text, error) {
	if text, found, err := keptOwn(ctx, file); found || err != nil {
		return text, err
	}
	parts, err := read(ctx, file)
	return keep(ctx, file, parts, err)
}

// Kept is [Load] for a caller who can't wait for an extraction.
func Kept(ctx context.Context, file vfs.File) (_ Text, found bool, _ error) {
	text, found, err := keptOwn(ctx, file)
	if found {
		text, err = text.withTranscript(ctx, file)
	}
	return text, found, err
}

func keptOwn(ctx context.Context, file vfs.File) (_ Text, found bool, _ error) {
	if file.Derived == nil {
		return Text{}, false, nil
	}
	data, err := file.Derived.Load(ctx, kindOf(file))
	if err != nil {
		return Text{}, false, err
	}
	var k kept
	err = unpack(data, &k)
	// What is missing or damaged is made again.
	return k.Text, err == nil && (k.Until.IsZero() || time.Now().Before(k.Until)), nil
}

// keep takes the results of read.
func keep(ctx context.Context, file vfs.File, parts []Part, err error) (Text, error) {
	k := kept{Text: mark(parts)}
	if problem, explained := fault.As(err); explained && (problem.Kind == fault.Invalid || problem.Kind == fault.TooLarge) {
		k.Text = Text{Refusal: problem.Message}
	} else if err != nil {
		return Text{}, fmt.Errorf("extract a document's text: %w", err)
	}
	if errors.Is(err, errTooSlow) {
		k.Until = time.Now().Add(retrySlowAfter)
	}
	if file.Derived == nil {
		return k.Text, nil
	}
	return k.Text, save(ctx, file, kindOf(file), k)
}

func save(ctx context.Context, file vfs.File, kind string, value any) error {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	if err := cmp.Or(gob.NewEncoder(zipped).Encode(value), zipped.Close()); err != nil {
		return fmt.Errorf("encode a document's text: %w", err)
	}
	return file.Derived.Save(ctx, kind, data.Bytes())
}

func unpack(data []byte, into any) error {
	zipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	// Only reading to the end compares the checksum.
	if data, err = io.ReadAll(zipped); err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(into)
	}
	return err
}

// kindOf has as much of the name as [readerFor] goes by, so that correcting a wrong one helps.
func kindOf(file vfs.File) string {
	if slices.Contains(documentExtensions, extension(file.Path)) {
		return Version + extension(file.Path)
	}
	return Version
}
