package driver

import (
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"warren/pkg/bus"
	"warren/pkg/model"
	"warren/pkg/run"
)

const (
	// A token waits for others for so long for each run on the runner, within these bounds. So a
	// runner sends no more batches for 400 runs than for 80. The first of an answer does not wait.
	waitPerRun       = 500 * time.Microsecond
	minWait, maxWait = 40 * time.Millisecond, 200 * time.Millisecond
	// maxBatchText keeps a batch under the bus's limit of 1 MB, even if JSON escapes every byte.
	maxBatchText = 128 << 10
)

// preview publishes the answer in progress, or what a command prints, in batches, and keeps it for watchers who join late.
type preview struct {
	bus   *bus.Bus
	claim *run.Claim
	// open counts the runner's previews.
	open *atomic.Int64

	mu sync.Mutex
	// seq is the event that the answer follows, and index is that of its next batch.
	seq   int64
	index int
	parts []previewPart
	// The first sentParts parts, and sentText bytes of the next, have been published.
	sentParts, sentText int
	timer               *time.Timer
}

// previewPart is consecutive deltas of one kind and call.
type previewPart struct {
	head model.Delta
	text []byte
}

func newPreview(b *bus.Bus, claim *run.Claim, open *atomic.Int64) *preview {
	open.Add(1)
	return &preview{bus: b, claim: claim, open: open}
}

// follow begins an empty answer after an event.
func (p *preview) follow(seq int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seq, p.parts = seq, nil
	p.rewind()
}

func (p *preview) add(delta model.Delta) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if delta.Kind == model.DeltaReset {
		p.parts = nil
		p.rewind()
		p.send(nil)
		return
	}
	text, last := delta.Text, len(p.parts)-1
	if delta.Text = ""; last < 0 || p.parts[last].head != delta {
		p.parts, last = append(p.parts, previewPart{head: delta}), last+1
	}
	p.parts[last].text = append(p.parts[last].text, text...)
	if p.index == 0 {
		p.publish()
	} else if p.timer == nil {
		p.startTimer()
	}
}

// flush publishes what is waiting for its batch.
func (p *preview) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.publish()
	}
}

// replay publishes the whole answer again, with the next batch, however many watchers ask.
func (p *preview) replay() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.parts) > 0 {
		p.rewind()
		p.startTimer()
	}
}

func (p *preview) close() {
	p.follow(0)
	p.open.Add(-1)
}

func (p *preview) rewind() {
	p.index, p.sentParts, p.sentText = 0, 0, 0
	p.stopTimer()
}

func (p *preview) startTimer() {
	p.timer = time.AfterFunc(min(max(time.Duration(p.open.Load())*waitPerRun, minWait), maxWait), p.flush)
}

func (p *preview) stopTimer() {
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}

func (p *preview) publish() {
	p.stopTimer()
	var batch []model.Delta
	room := maxBatchText
	for i, part := range p.parts[p.sentParts:] {
		text := part.text
		if i == 0 {
			text = text[p.sentText:]
		}
		for len(text) > room {
			cut := max(room, 0)
			for cut > 0 && !utf8.RuneStart(text[cut]) {
				cut--
			}
			part.head.Text = string(text[:cut])
			p.send(append(batch, part.head))
			batch, room, text = nil, maxBatchText, text[cut:]
		}
		// A call is worth showing as soon as it has a name.
		if len(text) > 0 || part.head.Kind == model.DeltaCall {
			part.head.Text = string(text)
			batch, room = append(batch, part.head), room-len(text)-len(part.head.CallID)-len(part.head.Tool)
		}
	}
	p.sentParts = len(p.parts) - 1
	p.sentText = len(p.parts[p.sentParts].text)
	p.send(batch)
}

func (p *preview) send(deltas []model.Delta) {
	p.bus.Update(p.claim.ConversationID, bus.Update{
		Seq: p.seq, Preview: &bus.Preview{RunID: p.claim.RunID, Epoch: p.claim.Epoch, Index: p.index, Deltas: deltas},
	})
	p.index++
}
