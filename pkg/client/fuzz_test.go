package client

import (
	"bufio"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Whatever a server sends, events are given only in order and without a gap.
func FuzzStream(f *testing.F) {
	for _, seed := range []string{
		"id: 1\ndata: {\"event\":{\"seq\":1}}\n\n: still here\n\ndata: {\"preview\":{}}\n\nid: 2\ndata: {\"event\":{\"seq\":2}}\n\n",
		"id: 2\ndata: {\"event\":{\"seq\":2}}\n\n",
		"data: {\"event\":{}}\n\ndata: {",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sent string) {
		stream, seen := &Stream{lines: bufio.NewReader(strings.NewReader(sent))}, int32(0)
		for item, err := stream.Next(); err == nil; item, err = stream.Next() {
			if event := item.GetEvent(); event != nil {
				seen++
				require.Equal(t, seen, event.GetSeq())
			}
		}
		require.Equal(t, seen, stream.Last)
	})
}
