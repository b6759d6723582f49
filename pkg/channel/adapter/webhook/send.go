package webhook

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
)

const typeReply, typeTest = "reply", "test"

type outgoing struct {
	Type      string `json:"type"`
	Recipient *party `json:"recipient,omitempty"`
	Room      *party `json:"room,omitempty"`
	ReplyTo   string `json:"replyTo,omitempty"`
	Part      int    `json:"part,omitempty"`
	Parts     int    `json:"parts,omitempty"`
	Text      string `json:"text,omitempty"`
	File      *file  `json:"file,omitempty"`
	MayRepeat bool   `json:"mayRepeat,omitempty"`
}

func (w webhook) Send(ctx context.Context, message adapter.Message) error {
	reply := outgoing{
		Type: typeReply, ReplyTo: message.ReplyTo, Part: message.Part, Parts: message.Parts,
		Text: message.Text, File: (*file)(message.File), MayRepeat: message.MayRepeat,
	}
	if to := (&party{ID: message.Chat.ID}); message.Chat.Room {
		reply.Room = to
	} else {
		reply.Recipient = to
	}
	return w.post(ctx, message.ID, reply)
}

func (w webhook) Test(ctx context.Context) error {
	return w.post(ctx, rand.Text(), outgoing{Type: typeTest})
}

func (w webhook) post(ctx context.Context, id string, payload outgoing) error {
	body, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := w.signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.replyURL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Warren")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	response, err := w.client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		// The whole error quotes the URL, whose query may hold a token.
		return fault.New(fault.Unavailable, "unreachable", "the reply URL gave no answer: %v", failed.Err)
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return outcome(response)
}

// outcome never quotes the body, which may be from a private host that the channel's keeper can't otherwise read.
func outcome(response *http.Response) error {
	failure := &fault.Error{Kind: fault.Busy, Reason: "not_taken", Message: "the reply URL answered HTTP " + strconv.Itoa(response.StatusCode)}
	switch status := response.StatusCode; {
	case status < http.StatusMultipleChoices:
		return nil
	case status == http.StatusBadRequest, status == http.StatusGone, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		failure.Kind = fault.Invalid
	case status >= http.StatusInternalServerError:
		failure.Kind = fault.Unavailable
	}
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil {
		failure.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		failure.RetryAfter = time.Until(at)
	}
	return failure
}
