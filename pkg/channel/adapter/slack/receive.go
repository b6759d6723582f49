package slack

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
)

const tolerance = 5 * time.Minute

func (s *slack) Receive(request *http.Request, body []byte) (adapter.Receipt, error) {
	timestamp, mac := request.Header.Get("X-Slack-Request-Timestamp"), hmac.New(sha256.New, []byte(s.signingSecret))
	fmt.Fprintf(mac, "v0:%s:%s", timestamp, body)
	if !hmac.Equal(fmt.Appendf(nil, "v0=%x", mac.Sum(nil)), []byte(request.Header.Get("X-Slack-Signature"))) {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "bad_signature", "X-Slack-Signature does not match the timestamp and the body")
	}
	if seconds, err := strconv.ParseInt(timestamp, 10, 64); err != nil || time.Since(time.Unix(seconds, 0)).Abs() > tolerance {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "stale_signature", "X-Slack-Request-Timestamp must be within 5 minutes of now")
	}
	var check struct{ Type, Challenge string }
	if json.Unmarshal(body, &check) == nil && check.Type == "url_verification" {
		return adapter.Receipt{Answer: []byte(check.Challenge)}, nil
	}
	return adapter.Receipt{Events: eventsIn(body)}, nil
}

func (s *slack) socketURL(ctx context.Context) (string, error) {
	var opened struct{ URL string }
	err := s.app.Call(ctx, http.MethodPost, "apps.connections.open", nil, &opened)
	return opened.URL, err
}

func (s *slack) Listen(ctx context.Context, sink adapter.Sink) error {
	address, err := s.socketURL(ctx)
	if err != nil {
		return err
	}
	socket, err := s.app.Dial(ctx, address)
	if err != nil {
		return err
	}
	defer socket.Close()
	for {
		raw, err := socket.Read(ctx)
		if err != nil {
			return err
		}
		var frame struct {
			Type, Reason string
			EnvelopeID   string `json:"envelope_id"`
			Payload      json.RawMessage
		}
		switch unreadable := json.Unmarshal(raw, &frame) != nil; {
		case unreadable:
		case frame.Type == "hello":
			sink.Connected(ctx)
		case frame.Type == "disconnect" && frame.Reason == "link_disabled":
			return fault.New(fault.Busy, "not_taken", "Socket Mode has been turned off for the Slack app")
		case frame.Type == "disconnect":
			return nil
		case frame.EnvelopeID != "" && sink.Store(ctx, eventsIn(frame.Payload)...):
			if err := socket.WriteJSON(ctx, map[string]string{"envelope_id": frame.EnvelopeID}); err != nil {
				return err
			}
		}
	}
}
