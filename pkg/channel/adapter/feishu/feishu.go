// Package feishu is the channel for the bot of a custom Feishu or Lark app, over a long connection or HTTP callbacks.
package feishu

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// Kind is Feishu, and with another base URL it is Lark.
var Kind = adapter.Kind{
	Name: "feishu",
	Fields: []adapter.Field{
		adapter.Transport,
		{Name: "appId", Required: true},
		{Name: "appSecret", Secret: true, Required: true},
		// Feishu signs nothing without an Encrypt Key.
		{Name: "encryptKey", Secret: true, Required: true, When: adapter.OverHTTP},
		{Name: "verificationToken", Secret: true, Required: true, When: adapter.OverHTTP},
		adapter.BaseURL("https://open.feishu.cn"),
	},
	Address: adapter.Base, Open: open, Socket: adapter.ChoseSocket, Members: true,
}

type feishu struct {
	// login sends no token.
	login, api                    wire.API
	socket                        bool
	appID, appSecret              string
	encryptKey, verificationToken string
	// self is the bot's open_id, and tenant its company's key.
	self, tenant *wire.Cache[string]
}

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	base, err := adapter.Base(settings)
	if err != nil {
		return nil, err
	}
	f := &feishu{
		login:  wire.API{Client: client, Name: "Feishu", Base: base + "/", Judge: judge},
		socket: adapter.ChoseSocket(settings), appID: settings["appId"], appSecret: settings["appSecret"],
		encryptKey: settings["encryptKey"], verificationToken: settings["verificationToken"],
	}
	f.api = f.login
	f.api.Base, f.api.Token = base+"/open-apis/", wire.NewCache(f.newToken)
	f.self, f.tenant = wire.NewCache(f.findSelf), wire.NewCache(f.findTenant)
	return f, nil
}

func (f *feishu) newToken(ctx context.Context) (string, time.Duration, error) {
	var issued struct {
		Token  string `json:"tenant_access_token"`
		Expire int
	}
	credentials := map[string]string{"app_id": f.appID, "app_secret": f.appSecret}
	err := f.login.Call(ctx, http.MethodPost, "open-apis/auth/v3/tenant_access_token/internal", credentials, &issued)
	return issued.Token, time.Duration(issued.Expire) * time.Second, err
}

func (f *feishu) findSelf(ctx context.Context) (string, time.Duration, error) {
	var found struct{ Bot openID }
	err := f.api.Call(ctx, http.MethodGet, "bot/v3/info", nil, &found)
	return found.Bot.ID, time.Hour, err
}

func (f *feishu) findTenant(ctx context.Context) (string, time.Duration, error) {
	var found struct {
		Tenant struct {
			Key string `json:"tenant_key"`
		}
	}
	err := f.call(ctx, http.MethodGet, "tenant/v2/tenant/query", nil, &found)
	return found.Tenant.Key, time.Hour, err
}

// call is for the usual kind of answer, which has all that matters under "data".
func (f *feishu) call(ctx context.Context, method, path string, in, out any) error {
	return f.api.Call(ctx, method, path, in, &struct{ Data any }{out})
}

func judge(response *wire.Response) error {
	var answer struct{ Code int }
	switch unreadable := json.Unmarshal(response.Body, &answer) != nil; {
	case response.Status >= http.StatusInternalServerError, unreadable && response.Status == http.StatusOK:
		return response.Fault(fault.Unavailable, "")
	case answer.Code == 0:
		return nil
	}
	failure := response.Fault(fault.Busy, answer.Code)
	switch answer.Code {
	case 99991661, 99991663, 99991664, // The token.
		10003, 10014, 514: // The app's id or secret.
		return response.Stale(answer.Code)
	case 99991400:
		if seconds, err := strconv.ParseUint(response.Header.Get("X-Ogw-Ratelimit-Reset"), 10, 32); err == nil {
			failure.RetryAfter = time.Duration(seconds) * time.Second
		}
	case 230020, 230049, 232096, 234019, 99991401: // These come in a 400, and pass.
	case 230011, 230019, 230050, 230054, 230071, 230072, 230110, 230111, 231003, 99992354: // The message can't be replied to.
		failure.Kind = fault.Invalid
	case 99991672:
		failure.Kind, failure.Message = fault.Invalid, failure.Message+"; the app lacks a permission"
	case 1000040350:
		failure.Message += "; the app has too many connections"
	default:
		if response.Status == http.StatusBadRequest {
			failure.Kind = fault.Invalid
		}
	}
	return failure
}

func (f *feishu) Test(ctx context.Context) error {
	_, _, err := f.findSelf(ctx)
	if err == nil && f.socket {
		_, err = f.findEndpoint(ctx)
	}
	return err
}
