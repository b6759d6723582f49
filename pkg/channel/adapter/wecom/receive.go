package wecom

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	// maxBody is in bytes. The XML has to be read to get at what is signed.
	maxBody = 1 << 20
	// tolerance leaves time for WeCom's retries, which may keep their first timestamp.
	tolerance = 30 * time.Minute
)

func (w *wecom) Receive(request *http.Request, body []byte) (adapter.Receipt, error) {
	query := request.URL.Query()
	if request.Method == http.MethodGet {
		return w.echo(query)
	}
	var outer struct{ Encrypt string }
	if len(body) > maxBody || xml.Unmarshal(body, &outer) != nil {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "bad_signature", "the body must be WeCom's XML, of at most 1 MiB")
	}
	inner, err := w.open(query, outer.Encrypt)
	if err != nil {
		return adapter.Receipt{}, err
	}
	if seconds, err := strconv.ParseInt(query.Get("timestamp"), 10, 64); err != nil || time.Since(time.Unix(seconds, 0)).Abs() > tolerance {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "stale_signature", "timestamp must be within 30 minutes of now")
	}
	return adapter.Receipt{Events: w.eventsIn(inner)}, nil
}

// echo answers the challenge. A message is sealed in just the same way, so whoever had seen one pass could have it decrypted here.
func (w *wecom) echo(query url.Values) (adapter.Receipt, error) {
	challenge, err := w.open(query, query.Get("echostr"))
	if bytes.ContainsRune(challenge, '<') {
		return adapter.Receipt{}, fault.New(fault.Unauthenticated, "bad_signature", "echostr is no challenge")
	}
	return adapter.Receipt{Answer: challenge}, err
}

type message struct {
	ToUserName, FromUserName, MsgType, Content, Title, FileName string

	AgentID int
	ID      string `xml:"MsgId"`
	MediaID string `xml:"MediaId"`
	URL     string `xml:"Url"`
}

func (w *wecom) eventsIn(inner []byte) []adapter.Event {
	var m message
	if xml.Unmarshal(inner, &m) != nil || m.MsgType == "event" || m.ToUserName != w.corpID || m.AgentID != w.agentID {
		return nil
	}
	// The id of someone in a linked company has that company's and a slash before it. Only the rest is the same in any case.
	start := strings.LastIndex(m.FromUserName, "/") + 1
	id := m.FromUserName[:start] + strings.ToLower(m.FromUserName[start:])
	event := adapter.Event{ID: m.ID, Chat: adapter.Chat{ID: id}, Sender: adapter.Sender{ID: id, Name: m.FromUserName, Member: start == 0}}
	switch m.MsgType {
	case "text":
		event.Text = m.Content
	case "link":
		event.Text = "[" + m.Title + "](" + m.URL + ")"
	case "image", "file":
		event.Files = []adapter.File{{Name: m.FileName, Ref: m.MediaID}}
	default:
		event.Refusal = "only text, links, pictures and files can be read"
	}
	return []adapter.Event{event}
}

func (w *wecom) Download(ctx context.Context, file adapter.File) (adapter.File, error) {
	media := w.api
	// An error comes in a 200 too, and a file may be JSON.
	media.Judge = func(response *wire.Response) error {
		if response.Header.Get("Content-Disposition") != "" {
			return nil
		}
		return judge(response)
	}
	response, err := media.Download(ctx, "media/get?media_id="+url.QueryEscape(file.Ref))
	if err != nil {
		return file, err
	}
	return adapter.File{Name: cmp.Or(file.Name, "image"+wire.Picture(response.Body)), Content: response.Body}, nil
}
