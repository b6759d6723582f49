package webhook

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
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
	reply := outgoing{Type: typeReply, ReplyTo: message.ReplyTo, Part: message.Part, Parts: message.Parts, Text: message.Text, MayRepeat: message.MayRepeat}
	if message.File != nil {
		reply.File = &file{Name: message.File.Name, Content: message.File.Content}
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
	to := wire.API{Client: w.client, Name: "the reply URL", Base: w.replyURL, Header: http.Header{}}
	to.Header.Set(standardwebhooks.HeaderWebhookID, id)
	to.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	to.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return to.Call(ctx, http.MethodPost, "", wire.Body{Type: "application/json", Content: body}, nil)
}
