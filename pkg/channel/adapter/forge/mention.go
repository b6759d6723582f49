package forge

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
)

// AppSuffix ends the user name of an app. People leave it out of a mention.
const AppSuffix = "[bot]"

// Account is the agent's on a forge. Its ID is empty where only the name is known.
type Account struct{ ID, Name string }

// Self tells what is addressed to the agent.
type Self struct{ account *wire.Cache[Account] }

// NewSelf returns one that asks the forge who the agent is once an hour.
func NewSelf(ask func(context.Context) (Account, error)) Self {
	return Self{wire.NewCache(func(ctx context.Context) (Account, time.Duration, error) {
		account, err := ask(ctx)
		return account, time.Hour, err
	})}
}

// Sift leaves out what can be told not to be for the agent without a call. A forge sends every comment, and most are not.
func (s Self) Sift(events []adapter.Event) adapter.Receipt {
	account, known := s.account.Peek()
	return adapter.Receipt{Events: slices.DeleteFunc(events, func(event adapter.Event) bool {
		return !event.Review && !strings.Contains(event.Text, "@") || known && !account.hears(&event)
	})}
}

// Screen is as in [adapter.Screener].
func (s Self) Screen(ctx context.Context, event *adapter.Event) (bool, error) {
	account, err := s.account.Get(ctx)
	return err == nil && account.hears(event), err
}

var (
	// mentions has, before a name, what a mention does not count in: blocks of code, quotations, and code in a line.
	mentions = regexp.MustCompile("(?ms)^[ \t]*```[^`\n]*$.*?(?:^[ \t]*```|\\z)|^[ \t]*~~~.*?(?:^[ \t]*~~~|\\z)|^ {0,3}>[^\n]*|`[^`\n]+`|://\\S+" +
		`|\B@(\w(?:[\w./-]*\w)?)(?:\[bot\])?[,:，：]?`)
	leadingQuote = regexp.MustCompile(`\A(?:>.*\n\s*)+`)
)

// hears takes the mention out of an event that is for the account.
func (a Account) hears(event *adapter.Event) bool {
	if event.Sender.ID == a.ID || strings.EqualFold(event.Sender.Name, a.Name) {
		return false
	}
	if event.Review {
		return true
	}
	var rest strings.Builder
	last := 0
	for _, at := range mentions.FindAllStringSubmatchIndex(event.Text, -1) {
		if at[2] >= 0 && strings.EqualFold(event.Text[at[2]:at[3]], strings.TrimSuffix(a.Name, AppSuffix)) {
			rest.WriteString(event.Text[last:at[0]])
			last = at[1]
		}
	}
	if last == 0 {
		return false
	}
	event.Text = strings.TrimSpace(rest.String() + event.Text[last:])
	// "Quote reply" puts the quotation first, where it would hide a command.
	if quoted := leadingQuote.FindString(event.Text); quoted != "" {
		event.About += "\n\n[The message replies to this.]\n" + strings.TrimSpace(quoted)
		event.Text = event.Text[len(quoted):]
	}
	return true
}
