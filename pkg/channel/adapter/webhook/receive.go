package webhook

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"unicode/utf8"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
)

const typeReview = "review"

type incoming struct {
	Type   string `json:"type"`
	Sender party  `json:"sender"`
	Room   *party `json:"room"`
	Text   string `json:"text"`
	Files  []file `json:"files"`
}

func (w webhook) Receive(request *http.Request, body []byte) (adapter.Receipt, error) {
	events, err := w.eventsIn(request, body)
	return adapter.Receipt{Events: events}, err
}

func (w webhook) eventsIn(request *http.Request, body []byte) ([]adapter.Event, error) {
	switch err := w.signer.Verify(body, request.Header); {
	case errors.Is(err, standardwebhooks.ErrMessageTooOld), errors.Is(err, standardwebhooks.ErrMessageTooNew):
		return nil, fault.New(fault.Unauthenticated, "stale_signature", "webhook-timestamp must be in seconds, and within 5 minutes of now")
	case err != nil:
		return nil, fault.New(fault.Unauthenticated, "bad_signature", "webhook-signature does not match webhook-id, webhook-timestamp and the body")
	}
	var envelope struct{ Type string }
	if err := json.Unmarshal(body, &envelope); err != nil {
		return nil, malformed(err)
	}
	switch envelope.Type {
	case typeReply, typeTest:
		return nil, nil // One of Warren's own, which has the same signature.
	case "", "message", typeReview:
	default:
		return nil, malformed(errors.New(`type must be "message" or "review"`))
	}
	// A decoder would turn text in another encoding into replacement characters.
	if !utf8.Valid(body) {
		return nil, malformed(errors.New("it is not UTF-8"))
	}
	// A misspelt room would make a group's message a private one.
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	var message incoming
	if err := decoder.Decode(&message); err != nil {
		return nil, malformed(err)
	}
	event := adapter.Event{
		ID: request.Header.Get(standardwebhooks.HeaderWebhookID), Chat: adapter.Chat{ID: message.Sender.ID}, Text: message.Text,
		Sender: adapter.Sender{ID: message.Sender.ID, Name: message.Sender.Name, Bot: message.Sender.Bot}, Review: message.Type == typeReview,
	}
	if message.Room != nil {
		event.Chat = adapter.Chat{ID: message.Room.ID, Room: true}
	} else if event.Review {
		return nil, malformed(errors.New("a review needs a room"))
	}
	for _, attached := range message.Files {
		event.Files = append(event.Files, adapter.File{Name: attached.Name, Content: attached.Content})
	}
	return []adapter.Event{event}, nil
}

func malformed(err error) error {
	return fault.New(fault.Invalid, "invalid_request", "the body is not a message: %.300s", err)
}
