// Package wecom is the channel for a self-built WeCom app.
package wecom

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// Kind is WeCom.
var Kind = adapter.Kind{
	Name: "wecom",
	Fields: []adapter.Field{
		{Name: "corpId", Required: true},
		{Name: "agentId", Required: true},
		{Name: "appSecret", Secret: true, Required: true},
		{Name: "token", Secret: true, Required: true},
		{Name: "encodingAesKey", Secret: true, Required: true},
		adapter.BaseURL("https://qyapi.weixin.qq.com"),
	},
	Address: adapter.Base, Open: open, Members: true,
}

type wecom struct {
	envelope
	api     wire.API
	agentID int
	pace    pace
}

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	base, err := adapter.Base(settings)
	if err != nil {
		return nil, err
	}
	w := &wecom{}
	if w.agentID, err = strconv.Atoi(settings["agentId"]); err != nil {
		return nil, fault.Field("agentId", "miscopied", "agentId must be a number, such as 1000002")
	}
	if w.envelope, err = newEnvelope(settings["token"], settings["encodingAesKey"], settings["corpId"]); err != nil {
		return nil, err
	}
	login := wire.API{Client: client, Name: "WeCom", Base: base + "/cgi-bin/", Judge: judge}
	credentials := url.Values{"corpid": {w.corpID}, "corpsecret": {settings["appSecret"]}}
	w.api = login
	w.api.Authorize = wire.InQuery("access_token")
	w.api.Token = wire.NewCache(func(ctx context.Context) (string, time.Duration, error) {
		var issued struct {
			Token   string `json:"access_token"`
			Seconds int    `json:"expires_in"`
		}
		err := login.Call(ctx, http.MethodGet, "gettoken?"+credentials.Encode(), nil, &issued)
		return issued.Token, time.Duration(issued.Seconds) * time.Second, err
	})
	return w, nil
}

func judge(response *wire.Response) error {
	var answer struct {
		Errcode                     int
		InvalidUser, UnlicensedUser string
	}
	if response.Status != http.StatusOK {
		return nil
	}
	if json.Unmarshal(response.Body, &answer) != nil {
		return response.Fault(fault.Unavailable, "")
	}
	failure := response.Fault(fault.Busy, answer.Errcode)
	switch answer.Errcode {
	case 0:
		if answer.InvalidUser == "" && answer.UnlicensedUser == "" {
			return nil
		}
		return fault.New(fault.Invalid, "not_taken", "WeCom says that the recipient can't use the app")
	case -1:
		failure.Kind = fault.Unavailable
	case 40014, 42001, // The token.
		40001, 40013: // The secret, or the company's id.
		return response.Stale(answer.Errcode)
	case 60020:
		failure.Message += "; add Warren's address to the app's trusted IPs"
	case 40003, 81013, 86001, 86003, 86008, 48002, // The recipient.
		40058, 44004, 45002, // The text.
		40004, 40005, 40006, 40007, 40009, 44001, 45001, 830002: // The file.
		failure.Kind = fault.Invalid
	}
	return failure
}

// Test asks about the app, which also shows whether its id is right and Warren's address is trusted.
func (w *wecom) Test(ctx context.Context) error {
	return w.api.Call(ctx, http.MethodGet, "agent/get?agentid="+strconv.Itoa(w.agentID), nil, nil)
}
