package feishu

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
)

const nameTimeout = 5 * time.Second

type openID struct {
	ID string `json:"open_id"`
}

type callback struct {
	Header struct {
		Type string `json:"event_type"`
	}
	Event struct {
		Sender struct {
			Open   openID `json:"sender_id"`
			Type   string `json:"sender_type"`
			Tenant string `json:"tenant_key"`
		}
		Message message
	}
}

type message struct {
	ID       string `json:"message_id"`
	Type     string `json:"message_type"`
	Chat     string `json:"chat_id"`
	ChatType string `json:"chat_type"`
	Thread   string `json:"thread_id"`
	Root     string `json:"root_id"`
	// Content is JSON.
	Content  string
	Mentions []struct {
		Key, Name string
		Open      openID `json:"id"`
	}
}

// element is a message's content, or a piece of a rich one.
type element struct {
	Tag, Text, Href, Title string

	User     string `json:"user_id"`
	ImageKey string `json:"image_key"`
	FileKey  string `json:"file_key"`
	FileName string `json:"file_name"`
	Content  [][]element
}

// eventsIn has the sender's tenant as an event's Ref. A thread goes by its first message, since posting to one means replying to that.
func eventsIn(payload []byte) []adapter.Event {
	var c callback
	if json.Unmarshal(payload, &c) != nil || c.Header.Type != "im.message.receive_v1" {
		return nil
	}
	m, sender := c.Event.Message, c.Event.Sender
	event := adapter.Event{ID: m.ID, Chat: adapter.Chat{ID: sender.Open.ID}, Sender: adapter.Sender{ID: sender.Open.ID, Bot: sender.Type != "user"}, Ref: sender.Tenant}
	if m.ChatType != "p2p" {
		if event.Chat = (adapter.Chat{ID: m.Chat, Room: true}); len(m.Mentions) == 0 {
			return nil
		}
	}
	if m.Thread != "" {
		event.Chat.Thread = cmp.Or(m.Root, m.ID)
	}
	var content element
	switch readable := json.Unmarshal([]byte(m.Content), &content) == nil; {
	case readable && m.Type == "text":
		event.Text = content.Text
	case readable && m.Type == "post":
		event.Text, event.Files = m.rich(content)
	case readable && (m.Type == "image" || m.Type == "file" || m.Type == "media"):
		event.Files = []adapter.File{m.file(content)}
	default:
		event.Refusal = "only text, pictures, videos and files can be read"
	}
	event.Text = m.spellMentions(event.Text)
	return []adapter.Event{event}
}

func (m message) rich(post element) (_ string, files []adapter.File) {
	lines := []string{post.Title}
	for _, paragraph := range post.Content {
		var line strings.Builder
		for _, piece := range paragraph {
			switch piece.Tag {
			case "at":
				line.WriteString(piece.User)
			case "a":
				line.WriteString("[" + piece.Text + "](" + piece.Href + ")")
			case "code_block":
				line.WriteString("```\n" + strings.TrimSuffix(piece.Text, "\n") + "\n```")
			case "img", "media":
				files = append(files, m.file(piece))
			default:
				line.WriteString(piece.Text)
			}
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n"), files
}

// file has its path under the API's messages as its Ref.
func (m message) file(of element) adapter.File {
	resources := url.PathEscape(m.ID) + "/resources/"
	if of.FileKey == "" {
		return adapter.File{Ref: resources + url.PathEscape(of.ImageKey) + "?type=image"}
	}
	return adapter.File{Name: cmp.Or(of.FileName, "video.mp4"), Ref: resources + url.PathEscape(of.FileKey) + "?type=file"}
}

var (
	placeholder = regexp.MustCompile(`@_user_\d+`)
	// mention is how one is stored until it is known which of them is the bot. It has an open_id and a name.
	mention = regexp.MustCompile(`<at id=([\w-]+)>(.*?)</at>`)
)

func (m message) spellMentions(text string) string {
	spelled := map[string]string{}
	for _, one := range m.Mentions {
		spelled[one.Key] = "<at id=" + cmp.Or(one.Open.ID, "unknown") + ">" + one.Name + "</at>"
	}
	return placeholder.ReplaceAllStringFunc(text, func(key string) string { return cmp.Or(spelled[key], key) })
}

func (f *feishu) Screen(ctx context.Context, event *adapter.Event) (bool, error) {
	self, err := f.self.Get(ctx)
	if err != nil || event.Sender.ID == self {
		return false, err
	}
	addressed := !event.Chat.Room
	event.Text = strings.TrimSpace(mention.ReplaceAllStringFunc(event.Text, func(found string) string {
		parts := mention.FindStringSubmatch(found)
		if parts[1] != self {
			return "@" + parts[2]
		}
		addressed = true
		return ""
	}))
	if addressed {
		event.Sender.Name = f.nameOf(ctx, event.Sender.ID)
	}
	return addressed, nil
}

// nameOf returns none for someone whom the app may not look up. Their message is worth answering all the same.
func (f *feishu) nameOf(ctx context.Context, id string) string {
	ctx, cancel := context.WithTimeout(ctx, nameTimeout)
	defer cancel()
	var found struct{ User struct{ Name string } }
	_ = f.call(ctx, http.MethodGet, "contact/v3/users/"+url.PathEscape(id), nil, &found)
	return found.User.Name
}

// IsMember asks whose the app is. An event names a tenant too, but Feishu does not say whose that is in a group of several companies.
func (f *feishu) IsMember(ctx context.Context, event adapter.Event) (bool, error) {
	tenant, err := f.tenant.Get(ctx)
	return tenant != "" && event.Ref == tenant, err
}

func (f *feishu) Download(ctx context.Context, file adapter.File) (adapter.File, error) {
	files := f.api
	files.Judge = func(response *wire.Response) error {
		if response.Status == http.StatusOK {
			return nil
		}
		return judge(response)
	}
	response, err := files.Download(ctx, messages+"/"+file.Ref)
	if err != nil {
		return file, err
	}
	return adapter.File{Name: cmp.Or(file.Name, "image"+wire.Picture(response.Body)), Content: response.Body}, nil
}
