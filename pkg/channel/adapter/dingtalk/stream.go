package dingtalk

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"warren/pkg/channel/adapter"
)

const botTopic = "/v1.0/im/bot/messages/get"

type frame struct {
	Type    string
	Headers struct{ Topic, MessageID string }
	// Data is JSON.
	Data string
}

func (f frame) ack(code int, data string) map[string]any {
	headers := map[string]string{"messageId": f.Headers.MessageID, "contentType": "application/json"}
	return map[string]any{"code": code, "message": http.StatusText(code), "headers": headers, "data": data}
}

func (d *dingtalk) socketURL(ctx context.Context) (string, error) {
	var opened struct{ Endpoint, Ticket string }
	err := d.login.Call(ctx, http.MethodPost, "gateway/connections/open", map[string]any{
		"clientId": d.clientID, "clientSecret": d.clientSecret, "subscriptions": []map[string]string{{"type": "CALLBACK", "topic": botTopic}},
	}, &opened)
	return opened.Endpoint + "?ticket=" + url.QueryEscape(opened.Ticket), err
}

func (d *dingtalk) Listen(ctx context.Context, sink adapter.Sink) error {
	address, err := d.socketURL(ctx)
	if err != nil {
		return err
	}
	socket, err := d.login.Dial(ctx, address)
	if err != nil {
		return err
	}
	defer socket.Close()
	sink.Connected(ctx)
	for {
		raw, err := socket.Read(ctx)
		if err != nil {
			return err
		}
		var f frame
		switch unreadable := json.Unmarshal(raw, &f) != nil; {
		case unreadable:
		case f.Type == "SYSTEM" && f.Headers.Topic == "disconnect":
			return nil
		case f.Type == "SYSTEM":
			err = socket.WriteJSON(ctx, f.ack(http.StatusOK, f.Data))
		case f.Headers.Topic != botTopic:
			err = socket.WriteJSON(ctx, f.ack(http.StatusNotFound, "{}"))
		case sink.Store(ctx, eventsIn(f.Data)...):
			err = socket.WriteJSON(ctx, f.ack(http.StatusOK, `{"response":null}`))
		}
		if err != nil {
			return err
		}
	}
}
