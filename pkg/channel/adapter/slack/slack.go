// Package slack is the channel for a Slack app, over Socket Mode or the Events API.
package slack

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf16"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// maxLength is where Slack begins to cut a message up by itself.
const maxLength, maxFileSize = 4000, 10 << 20

// Kind is Slack.
var Kind = adapter.Kind{
	Name: "slack",
	Fields: []adapter.Field{
		adapter.Transport,
		{Name: "botToken", Secret: true, Required: true},
		{Name: "appToken", Secret: true, Required: true, When: adapter.OverSocket},
		{Name: "signingSecret", Secret: true, Required: true, When: adapter.OverHTTP},
		adapter.BaseURL("https://slack.com"),
	},
	Address: adapter.Base, Open: open, Socket: adapter.ChoseSocket, Members: true, OwnsSlash: true,
}

type slack struct {
	// bot and app differ in their tokens. app is used only with a socket.
	bot, app      wire.API
	site          *url.URL
	socket        bool
	signingSecret string
	self          *wire.Cache[identity]
}

type identity struct {
	User       string `json:"user_id"`
	Bot        string `json:"bot_id"`
	Team       string `json:"team_id"`
	Enterprise string `json:"enterprise_id"`
}

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	base, err := adapter.Base(settings)
	if err != nil {
		return nil, err
	}
	s := &slack{socket: adapter.ChoseSocket(settings), signingSecret: settings["signingSecret"]}
	switch {
	case !strings.HasPrefix(settings["botToken"], "xoxb-"):
		return nil, fault.Field("botToken", "miscopied", "botToken must start with xoxb-; tokens that rotate are not supported")
	case s.socket && !strings.HasPrefix(settings["appToken"], "xapp-"):
		return nil, fault.Field("appToken", "miscopied", "appToken must start with xapp-")
	}
	s.bot = wire.API{Client: client, Name: "Slack", Base: base + "/api/", Token: wire.Fixed(settings["botToken"]), Judge: judge}
	s.app = s.bot
	s.app.Token = wire.Fixed(settings["appToken"])
	s.self = wire.NewCache(func(ctx context.Context) (self identity, _ time.Duration, err error) {
		err = s.call(ctx, "auth.test", nil, &self)
		return self, time.Hour, err
	})
	s.site, err = url.Parse(base)
	return s, err
}

// call posts a form, which is the one encoding that every method takes.
func (s *slack) call(ctx context.Context, method string, form url.Values, out any) error {
	return s.bot.Call(ctx, http.MethodPost, method, form, out)
}

func judge(response *wire.Response) error {
	var answer struct {
		OK    bool
		Error string
	}
	if response.Status != http.StatusOK {
		return nil
	}
	if json.Unmarshal(response.Body, &answer) != nil {
		return response.Fault(fault.Unavailable, "")
	}
	if answer.OK {
		return nil
	}
	switch answer.Error {
	case "token_expired", "token_revoked", "invalid_auth", "not_authed", "account_inactive":
		return response.Stale(answer.Error)
	case "internal_error", "fatal_error", "request_timeout":
		return response.Fault(fault.Unavailable, answer.Error) // Slack says that part of it may have been done.
	case "cannot_reply_to_message", "thread_not_found", "invalid_thread_ts":
		failure := response.Fault(fault.Invalid, answer.Error)
		failure.Reason = reasonNoThread
		return failure
	case "channel_not_found", "is_archived", "msg_too_long", "no_text", "invalid_arguments", "user_not_found", "missing_scope":
		return response.Fault(fault.Invalid, answer.Error)
	}
	return response.Fault(fault.Busy, answer.Error)
}

func (s *slack) Test(ctx context.Context) error {
	err := s.call(ctx, "auth.test", nil, nil)
	if err == nil && s.socket {
		_, err = s.socketURL(ctx)
	}
	return err
}

func (*slack) Limits() adapter.Limits {
	return adapter.Limits{Length: maxLength, Width: utf16.RuneLen, Format: mrkdwn, FileSize: maxFileSize}
}
