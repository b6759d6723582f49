package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
)

// Stream is an open event stream.
type Stream struct {
	io.Closer
	lines *bufio.Reader
	// Last is the id of the last journalled event, to resume from.
	Last int32
}

// Watch follows a conversation from after an event.
func (c Client) Watch(ctx context.Context, conversationID string, after int32) (*Stream, error) {
	response, err := c.Open(ctx, http.MethodGet, "/conversations/"+conversationID+"/events", nil, "Last-Event-ID", strconv.Itoa(int(after))) //nolint:bodyclose // The stream closes it.
	if err != nil {
		return nil, err
	}
	return &Stream{Closer: response.Body, lines: bufio.NewReader(response.Body), Last: after}, nil
}

// Next waits for an event or a preview. It fails if an event is lost, doubled
// or without its id, so that every user of it checks that promise.
func (s *Stream) Next() (*warrenv1.WatchEventsResponse, error) {
	id := "0"
	for {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			return nil, err
		}
		field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		if field == "id" {
			id = value
		}
		if field != "data" {
			continue
		}
		var item warrenv1.WatchEventsResponse
		if err := lenient.Unmarshal([]byte(value), &item); err != nil {
			return nil, err
		}
		seq := item.GetEvent().GetSeq()
		if id != strconv.Itoa(int(seq)) || item.GetEvent() != nil && seq != s.Last+1 {
			return nil, fmt.Errorf("%w: after %d came id %s with %s", ErrOutOfOrder, s.Last, id, value)
		}
		s.Last = max(s.Last, seq)
		return &item, nil
	}
}

// ErrOutOfOrder means that a stream broke the order of the journal.
var ErrOutOfOrder = errors.New("event out of order")
