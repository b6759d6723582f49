package channels

import (
	"net/http"
	"testing"
	"time"
)

// fakes has one for each kind of channel and each way in which its events come.
var fakes []fakeVendor

// enrol is called by each fake's file.
func enrol(variants ...fakeVendor) bool { //nolint:unparam // The result lets a declaration make the call.
	fakes = append(fakes, variants...)
	return true
}

// fakeVendor says what the suite may expect of a vendor.
type fakeVendor struct {
	kind string
	// socket means that start returns a socketVendor, and otherwise it returns a hookVendor.
	socket bool
	start  func(*testing.T) vendor
	// limit is the most ASCII characters that Warren puts in one post.
	limit int
	// lacks has the reason for each feature that the vendor has not got. The suite logs what it leaves out for it.
	lacks map[feature]string
	// dropsRepeats means that the vendor takes a post's id only once.
	dropsRepeats bool
	// pings are pieces of Markdown that would ping or command, and live tells whether a text on the wire does.
	pings []string
	live  func(wire string) bool
	// own has the scenarios that are for this vendor alone.
	own map[string]func(*testing.T, trial)
}

func (f fakeVendor) name() string {
	if f.socket {
		return f.kind + " over a socket"
	}
	return f.kind + " over HTTP"
}

func (f fakeVendor) has(wanted feature) bool { return f.lacks[wanted] == "" }

type feature string

const (
	directChats feature = "direct chats"
	rooms       feature = "rooms"
	threads     feature = "threads"
	// chatter is a room's messages that don't mention the bot, echoes are its own posts, and bots are other bots' messages.
	chatter feature = "chatter"
	echoes  feature = "echoes"
	bots    feature = "bots"
	// members can be told from outsiders.
	members feature = "members"
	// oddMessages are of a type that Warren does not take, and oversized ones have over 512 KiB.
	oddMessages feature = "odd messages"
	oversized   feature = "oversized messages"
	// datedRequests are refused when they are an hour old.
	datedRequests feature = "dated requests"
	// goodbyes are frames that ask for a new connection.
	goodbyes feature = "goodbyes"
	// tokens can expire, and with renewal Warren gets new ones by itself.
	tokens  feature = "tokens"
	renewal feature = "renewal"
	// statedWaits come with a refusal for going too fast, and errorsIn200 are refusals with that status.
	statedWaits feature = "stated waits"
	errorsIn200 feature = "errors in a 200"
	// downloads are of files that an event only refers to.
	filesIn   feature = "files in"
	fileNames feature = "names of files in"
	downloads feature = "downloads"
	filesOut  feature = "files out"
	pings     feature = "pings"
	progress  feature = "progress"
	reviews   feature = "reviews"
)

// vendor is the far side of one channel. It fails the test if Warren breaks one of its rules.
// A *wall has all but settings.
type vendor interface {
	// settings make a channel that talks to it, with reviews turned on.
	settings() map[string]string
	// trust gives it the secrets that Warren made.
	trust(secrets map[string]string)
	posts() *wall
}

type hookVendor interface {
	vendor
	// request delivers a message, signed at a time.
	request(url string, m message, at time.Time) *http.Request
	// forge spoils a request's signature.
	forge(*http.Request)
}

type socketVendor interface {
	vendor
	// frames deliver a message, each time under a new ack, which is what the fake makes of their acknowledgement.
	frames(m message) (ack string, frames [][]byte)
	goodbye() []byte
}

// message is what someone writes. Without a room it is a direct one. A fake turns these names into its vendor's ids, and back.
// A sender's name, or user name, is the same word in any case.
type message struct {
	id, sender, room, thread, text string
	// own is the bot's own post, with a mention if it takes one to be heard. unaddressed is a room's message without one.
	bot, own, outsider, unaddressed, odd bool
	// review is a push by the sender, whose id is new each time. The room is its pull request, and the text is the title.
	review bool
	files  map[string]string
}

// post is an attempt of Warren's to post something.
type post struct {
	// id is the one by which the vendor knows a repeat, if any.
	id, recipient, room, thread string
	// text is as a reader sees it, and wire as the vendor got it.
	text, wire    string
	file, content string
	// replyTo and mayRepeat are set only if the vendor has fields for them.
	replyTo   string
	mayRepeat bool
	at        time.Time
}
