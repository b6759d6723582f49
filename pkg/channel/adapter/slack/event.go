package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
)

const nameTimeout = 5 * time.Second

type message struct {
	Type, Subtype, Channel, User, Text, TS string

	ChannelType string `json:"channel_type"`
	BotID       string `json:"bot_id"`
	ThreadTS    string `json:"thread_ts"`
	Files       []struct {
		Name, Mode string
		URL        string `json:"url_private"`
	}
}

// written are the subtypes of what someone has just written, unlike edits, deletions and joins.
var written = []string{"", "file_share", "thread_broadcast", "bot_message"}

// eventsIn takes a room's messages as app_mention only, although Slack may send each as a message too.
func eventsIn(payload []byte) []adapter.Event {
	var callback struct{ Event message }
	if json.Unmarshal(payload, &callback) != nil {
		return nil
	}
	m := callback.Event
	direct := m.Type == "message" && m.ChannelType == "im"
	mention := m.Type == "app_mention" && !strings.HasPrefix(m.Channel, "D")
	if !direct && !mention || !slices.Contains(written, m.Subtype) {
		return nil
	}
	event := adapter.Event{
		ID: m.Channel + ":" + m.TS, Text: m.Text, Sender: adapter.Sender{ID: cmp.Or(m.User, m.BotID), Bot: m.BotID != ""},
		Chat: adapter.Chat{ID: m.User, Thread: m.ThreadTS},
	}
	if mention {
		event.Chat = adapter.Chat{ID: m.Channel, Room: true, Thread: cmp.Or(m.ThreadTS, m.TS)}
	}
	for _, file := range m.Files {
		if file.URL == "" || file.Mode == "external" {
			event.Refusal = "only files that are uploaded to this Slack workspace can be read"
		}
		event.Files = append(event.Files, adapter.File{Name: file.Name, Ref: file.URL})
	}
	return []adapter.Event{event}
}

var (
	// markup is a link or a mention, with any label.
	markup   = regexp.MustCompile(`<([^<>|]+)(?:\|([^<>]*))?>`)
	entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

func (s *slack) Screen(ctx context.Context, event *adapter.Event) (bool, error) {
	self, err := s.self.Get(ctx)
	if err != nil || event.Sender.ID == self.User || event.Sender.ID == self.Bot {
		return false, err
	}
	event.Text = strings.TrimSpace(entities.Replace(markup.ReplaceAllStringFunc(event.Text, func(found string) string {
		parts := markup.FindStringSubmatch(found)
		switch target, label := parts[1], parts[2]; {
		case target == "@"+self.User:
			return ""
		case label == "":
			return target
		case strings.HasSuffix(target, label):
			return label // Slack has made a link of a bare name.
		default:
			return label + " (" + target + ")"
		}
	})))
	// The message is worth answering without a name.
	ctx, cancel := context.WithTimeout(ctx, nameTimeout)
	defer cancel()
	if sender, err := s.user(ctx, event.Sender.ID); err == nil {
		event.Sender.Name, event.Sender.Member = cmp.Or(sender.RealName, sender.Name), self.employs(sender)
	}
	return true, nil
}

type user struct {
	Name       string
	RealName   string `json:"real_name"`
	Team       string `json:"team_id"`
	Restricted bool   `json:"is_restricted"`
	Deleted    bool
	Enterprise struct {
		ID string `json:"enterprise_id"`
	} `json:"enterprise_user"`
}

func (s *slack) user(ctx context.Context, id string) (user, error) {
	var found struct{ User user }
	err := s.call(ctx, "users.info", url.Values{"user": {id}}, &found)
	return found.User, err
}

// employs leaves out Slack's own guests, deactivated accounts, and those of other companies in a shared channel.
func (i identity) employs(u user) bool {
	ours := u.Team == i.Team || i.Enterprise != "" && u.Enterprise.ID == i.Enterprise
	return ours && !u.Restricted && !u.Deleted
}

// IsMember is asked only about a sender whom Screen did not find to be one, and before a late reply.
func (s *slack) IsMember(ctx context.Context, event adapter.Event) (bool, error) {
	self, err := s.self.Get(ctx)
	if err != nil {
		return false, err
	}
	sender, err := s.user(ctx, event.Sender.ID)
	return err == nil && self.employs(sender), err
}

// Download needs the bot's token, and so goes only to Slack's own host for files, whatever the event names.
func (s *slack) Download(ctx context.Context, file adapter.File) (adapter.File, error) {
	at, err := url.Parse(file.Ref)
	if err != nil || at.Scheme != s.site.Scheme || strings.TrimPrefix(at.Host, "files.") != s.site.Host || !strings.HasPrefix(at.Path, "/files-pri/") {
		return file, fault.New(fault.Invalid, "foreign_file", "it is not kept by Slack")
	}
	files := s.bot
	files.Base, files.Judge = at.String(), nil
	response, err := files.Download(ctx, "")
	if err != nil {
		return file, err
	}
	// Without the scope, Slack redirects to its page for signing in.
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") && response.Header.Get("Content-Disposition") == "" {
		return file, fault.New(fault.Invalid, "not_taken", "the Slack app needs the files:read scope")
	}
	file.Content = response.Body
	return file, nil
}
