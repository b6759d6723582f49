package search

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"

	"warren/pkg/extract"
)

// format starts a saved index. Change it whenever a file would give other terms or lines than before.
const format = "warren search index 4, " + extract.Version + "\n"

// saved follows the format and its own checksum.
type saved struct {
	Files []*file
	Terms map[string]*postings
}

// Save returns what [Load] reads. It has nothing of the files that were removed.
func (x *Index) Save() ([]byte, error) {
	if len(x.files) > len(x.numbers) {
		x.compact()
	}
	const start = len(format) + crc32.Size
	buffer := bytes.NewBuffer(make([]byte, start))
	if err := gob.NewEncoder(buffer).Encode(saved{Files: x.files, Terms: x.terms}); err != nil {
		return nil, fmt.Errorf("encode a search index: %w", err)
	}
	data := buffer.Bytes()
	binary.BigEndian.PutUint32(data[copy(data, format):], crc32.ChecksumIEEE(data[start:]))
	return data, nil
}

// Load refuses an index that is damaged, or in another format.
func Load(data []byte) (*Index, error) {
	data, ok := bytes.CutPrefix(data, []byte(format))
	if !ok {
		return nil, errors.New("the search index is in another format")
	}
	if len(data) < crc32.Size || binary.BigEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil, errors.New("the search index is damaged")
	}
	x := New()
	content := saved{Terms: x.terms}
	if err := gob.NewDecoder(bytes.NewReader(data[crc32.Size:])).Decode(&content); err != nil {
		return nil, fmt.Errorf("decode a search index: %w", err)
	}
	for _, f := range content.Files {
		x.enter(f)
	}
	x.measure()
	return x, nil
}
