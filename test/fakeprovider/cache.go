package fakeprovider

import (
	"crypto/sha256"
	"slices"
)

// lookback is how many blocks before a marker Anthropic searches for a hit.
const lookback = 20

type digest [sha256.Size]byte

// segment is a stretch of the prompt. It has the digest of all bytes up to its end.
type segment struct {
	prefix digest
	end    int
	// marked segments are written to the cache.
	marked bool
}

func (t *turn) addSegment(raw string, marked bool) {
	last := t.lastSegment()
	t.segments = append(t.segments, segment{
		prefix: sha256.Sum256(append(last.prefix[:], raw...)), end: last.end + len(raw), marked: marked,
	})
}

func (t *turn) lastSegment() segment {
	if len(t.segments) == 0 {
		return segment{prefix: sha256.Sum256([]byte(t.Model))}
	}
	return t.segments[len(t.segments)-1]
}

// useCache counts a hit for the longest prefix that was seen byte for byte.
func (t *turn) useCache() {
	s := t.server
	if s.options.forgetful {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	read, written := 0, 0
	for i, seg := range t.segments {
		ahead := t.segments[i:min(i+lookback, len(t.segments))]
		if s.cache[seg.prefix] && slices.ContainsFunc(ahead, func(seg segment) bool { return seg.marked }) {
			read = seg.end
		}
		if seg.marked {
			s.cache[seg.prefix], written = true, seg.end
		}
	}
	total := max(t.lastSegment().end, 1)
	t.usage.CacheRead = t.usage.Input * read / total
	if t.Format == Messages {
		t.usage.CacheWrite = t.usage.Input*written/total - t.usage.CacheRead
	}
}
