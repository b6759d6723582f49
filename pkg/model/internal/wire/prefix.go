package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"

	"warren/pkg/model"
)

// prefix is a running digest of everything that is sent. Reasoning that was
// kept is part of it, so dropping one block also drops those written after it
// was seen. A nil prefix digests nothing.
type prefix struct {
	hash hash.Hash
}

func newPrefix(system string, tools []Tool) *prefix {
	p := &prefix{hash: sha256.New()}
	p.write(system)
	for _, tool := range tools {
		p.write(tool.Name, tool.Description, string(tool.Schema))
	}
	return p
}

func (p *prefix) add(role model.Role, part Part) {
	if p == nil {
		return
	}
	p.write(string(role), string(part.Kind), part.Text, part.Replay.Signature, part.Replay.Opaque,
		part.Call.ID, part.Call.Tool, part.Call.Arguments, part.Result.CallID, part.Result.Text)
	if part.Result.IsError {
		p.write("failed")
	}
	if part.Image != nil {
		p.write(part.Image.MediaType, string(part.Image.Data))
	}
}

func (p *prefix) write(fields ...string) {
	for _, field := range fields {
		_, _ = fmt.Fprintf(p.hash, "%d:%s", len(field), field)
	}
}

func (p *prefix) digest() string {
	if p == nil {
		return ""
	}
	return hex.EncodeToString(p.hash.Sum(nil)[:16])
}
