// Package dingtalk is the channel for the bot of a company's own DingTalk app, in Stream mode.
package dingtalk

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// Kind is DingTalk.
var Kind = adapter.Kind{
	Name: "dingtalk",
	Fields: []adapter.Field{
		{Name: "clientId", Required: true},
		{Name: "clientSecret", Secret: true, Required: true},
		adapter.BaseURL("https://api.dingtalk.com"),
	},
	Address: adapter.Base, Open: open, Socket: func(adapter.Settings) bool { return true }, Members: true,
}

type dingtalk struct {
	// login sends no token. media is the older API, which alone takes uploads.
	login, api, media wire.API
	// clientID is also the bot's robotCode.
	clientID, clientSecret string
}

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	base, err := adapter.Base(settings)
	if err != nil {
		return nil, err
	}
	d := &dingtalk{clientID: settings["clientId"], clientSecret: settings["clientSecret"]}
	d.login = wire.API{Client: client, Name: "DingTalk", Base: base + "/v1.0/", Judge: judge}
	d.api = d.login
	d.api.Token = wire.NewCache(d.newToken)
	d.api.Authorize = func(request *http.Request, token string) { request.Header.Set("X-Acs-Dingtalk-Access-Token", token) }
	d.media = d.api
	d.media.Base, d.media.Authorize = strings.Replace(base, "://api.", "://oapi.", 1)+"/media/", wire.InQuery("access_token")
	return d, nil
}

func (d *dingtalk) newToken(ctx context.Context) (string, time.Duration, error) {
	var issued struct {
		AccessToken string
		ExpireIn    int
	}
	err := d.login.Call(ctx, http.MethodPost, "oauth2/accessToken", map[string]string{"appKey": d.clientID, "appSecret": d.clientSecret}, &issued)
	return issued.AccessToken, time.Duration(issued.ExpireIn) * time.Second, err
}

// call makes one as the bot.
func (d *dingtalk) call(ctx context.Context, path string, in map[string]any, out any) error {
	in["robotCode"] = d.clientID
	return d.api.Call(ctx, http.MethodPost, "robot/"+path, in, out)
}

// judge reads the API's code, the errcode of session webhooks and uploads, and the lists of those whom a message did not reach.
func judge(response *wire.Response) error {
	var answer struct {
		Code                                          string
		Errcode                                       int
		InvalidStaffIDList, FlowControlledStaffIDList []string
	}
	switch unreadable := json.Unmarshal(response.Body, &answer) != nil; {
	case response.Status >= http.StatusInternalServerError, unreadable && response.Status == http.StatusOK:
		return response.Fault(fault.Unavailable, answer.Code)
	case answer.Errcode != 0:
		return judgeNumber(response, answer.Errcode)
	case answer.Code != "":
		return judgeCode(response, answer.Code)
	case len(answer.InvalidStaffIDList) > 0:
		return response.Fault(fault.Invalid, "invalidStaffIdList")
	case len(answer.FlowControlledStaffIDList) > 0:
		return response.Fault(fault.Busy, "flowControlledStaffIdList")
	}
	return nil
}

func judgeNumber(response *wire.Response, errcode int) error {
	switch errcode {
	case 40014, 42001:
		return response.Stale(errcode)
	case 300001, // The session has ended.
		40004, 40005, 40006, 40009: // The file's type or size.
		return response.Fault(fault.Invalid, errcode)
	}
	return response.Fault(fault.Busy, errcode)
}

func judgeCode(response *wire.Response, code string) error {
	switch code {
	case "InvalidAuthentication", "invalidClientIdOrSecret", "authFailed":
		return response.Stale(code)
	case "send.too.fast", "send.byToken.tooFast", "too.many.group", "too.many.people":
		return response.Fault(fault.Busy, code) // These come in a 400.
	case "Forbidden.AccessDenied.AccessTokenPermissionDenied":
		failure := response.Fault(fault.Invalid, code)
		failure.Message += "; the app needs the permission qyapi_robot_sendmsg"
		return failure
	}
	if response.Status == http.StatusBadRequest {
		return response.Fault(fault.Invalid, code)
	}
	return response.Fault(fault.Busy, code)
}

func (d *dingtalk) Test(ctx context.Context) error {
	_, err := d.api.Token.Get(ctx)
	if err == nil {
		_, err = d.socketURL(ctx)
	}
	return err
}
