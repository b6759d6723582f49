package chat

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/services/terminal/internal/screen"
)

// settleTime is how long the keyboard must rest under a card before its question is
// asked, so that nothing which was being typed for another purpose can answer it.
const settleTime = 600 * time.Millisecond

var refusal = regexp.MustCompile(`(?is)^no?(?:[\s,.:，]+(.*))?$`)

// questions are the approvals that wait, which are put one at a time.
type questions struct {
	waiting []*warrenv1.Approval
	// current is the first of them, once its card is printed or on its way.
	current *warrenv1.Approval
	// quiet fires when it is time to ask, and asking is set from then on.
	quiet  <-chan time.Time
	asking bool
	answer screen.Editor
}

func (q *questions) apply(event *warrenv1.Event) {
	switch kind := event.GetKind().(type) {
	case *warrenv1.Event_ApprovalRequested:
		q.waiting = append(q.waiting, kind.ApprovalRequested)
	case *warrenv1.Event_ApprovalDecided:
		q.drop(func(approval *warrenv1.Approval) bool {
			return approval.GetId() == kind.ApprovalDecided.GetApprovalId()
		})
	case *warrenv1.Event_RunEnded:
		q.drop(func(approval *warrenv1.Approval) bool { return approval.GetRunId() == event.GetRunId() })
	}
}

// drop forgets a half-typed answer with its question, so that it never counts for the next.
func (q *questions) drop(settled func(*warrenv1.Approval) bool) {
	if q.waiting = slices.DeleteFunc(q.waiting, settled); q.current != nil && settled(q.current) {
		*q = questions{waiting: q.waiting}
	}
}

func (q *questions) noteKey() {
	if q.quiet != nil {
		q.quiet = time.After(settleTime)
	}
}

func (q *questions) ask() {
	q.quiet, q.asking, q.answer = nil, true, screen.Editor{Margin: screen.Mark("┗", screen.Yellow)}
}

// prompt is drawn under all else, and says again what it is about, since the card may have scrolled away.
func (q *questions) prompt() []screen.Block {
	question, choices := "Allow "+q.current.GetTool()+" "+q.current.GetTarget(), "y allows once, n denies"
	switch {
	case isPlan(q.current):
		question, choices = "Approve the plan", "y approves, n keeps planning"
	case len(q.current.GetAlways()) > 0:
		choices = "y allows once, a always, n denies"
	}
	if len(q.waiting) > 1 {
		question = fmt.Sprintf("(%d wait) %s", len(q.waiting), question)
	}
	return []screen.Block{
		{Margin: cardMargin, Style: screen.Bold, Text: fmt.Sprintf("%.1000s?", strings.TrimSpace(question)), Brief: true},
		{Margin: cardMargin, Text: choices + ". After n you can say why. Then press Enter."},
	}
}

// present prints the next card.
func (c *chat) present() {
	q := &c.questions
	if q.current != nil || len(q.waiting) == 0 {
		return
	}
	approval, api, agentID := q.waiting[0], c.thread.API, c.thread.Agent.GetId()
	q.current = approval
	show := func(card []screen.Block) {
		if q.current != approval {
			return
		}
		if rows := c.transcript.print(card...); rows > c.screen.Height()-4 {
			c.screen.Print(warning(fmt.Sprintf("This request has %d rows. Scroll up to read all of it.", rows)))
		}
		q.quiet = time.After(settleTime)
	}
	switch {
	case isPlan(approval):
		c.do(func(ctx context.Context) func() {
			plan, _, err := api.Raw(ctx, http.MethodGet, client.FilePath(agentID, approval.GetTarget()), nil)
			return func() { show(planCard(approval, string(plan), err)) }
		})
	case approval.GetTool() == "execute":
		c.do(func(ctx context.Context) func() {
			err := api.Call(ctx, http.MethodGet, "/personal", nil, nil)
			return func() { show(commandCard(approval, err)) }
		})
	default:
		show(callCard(approval))
	}
}

func (c *chat) decide() {
	approval, typed := c.questions.current, strings.TrimSpace(c.questions.answer.Text())
	var decision, reason, said string
	switch word, denied := strings.ToLower(typed), refusal.FindStringSubmatch(typed); {
	case word == "y" || word == "yes":
		decision, said = "once", "Allowed once."
	case (word == "a" || word == "always") && len(approval.GetAlways()) > 0:
		decision, said = "always", "Allowed always."
	case denied != nil:
		decision, reason, said = "deny", denied[1], "Denied. "+denied[1]
	default:
		c.hint = "That is not one of the answers."
		return
	}
	c.screen.Print(screen.Block{Margin: screen.Mark("┗", screen.Yellow), Text: said})
	c.questions.drop(func(other *warrenv1.Approval) bool { return other == approval })
	thread := c.thread
	c.do(func(ctx context.Context) func() {
		err := thread.Decide(ctx, approval, decision, reason)
		return func() {
			if c.report(err); err != nil && !c.transcript.ended[approval.GetRunId()] {
				c.questions.waiting = append(c.questions.waiting, approval)
			}
		}
	})
}
