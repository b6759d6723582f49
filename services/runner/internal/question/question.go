// Package question asks a model one thing outside any run, under the budgets
// and the limits that its user's runs have.
package question

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"warren/pkg/id"
	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/permission"
	"warren/pkg/profile"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry/genai"
	"warren/pkg/usage"
)

const (
	// yieldInterval is how soon a call to a model with few places gives way to a run.
	yieldInterval = 250 * time.Millisecond
	recordTimeout = 10 * time.Second
	// imageTokens is about what a page costs, for a provider that reports no counts.
	imageTokens = 1500
)

// ErrBusy is a question that gave way. Only a run can hold a place at a model's gate.
var ErrBusy = errors.New("a run needs the model")

// Asker asks.
type Asker struct {
	Store  *store.Store
	Client *http.Client
}

// Question is what to ask, of which model, and who pays.
type Question struct {
	usage.Payer
	Model        profile.Choice
	System, Text string
	// Unmasked leaves in the text what looks like a credential.
	Unmasked bool
	// For is the id that the call is counted under, as a run's are. It may be empty.
	For string
	// Image follows the text, unless it is nil.
	Image *model.Image
	// GivesWayTo is how many runs must be using the model for the call to stop. Zero is never.
	GivesWayTo int
}

// Answer is what the model wrote, and why it stopped.
type Answer struct {
	Text string
	Stop model.Stop
	// Begun means that the call was paid for, even if it failed.
	Begun bool
}

// Ask fails with a fault if a budget is used up, and with a [*model.Error] if the model does.
// Credentials in the text are masked, unless the question says otherwise.
func (a Asker) Ask(ctx context.Context, q Question) (Answer, error) {
	if err := usage.CheckBudget(ctx, a.Store.Read(), q.Payer, time.Now()); err != nil {
		return Answer{}, err
	}
	asked, err := provider.New(q.Model.Config, a.Client)
	if err != nil {
		return Answer{}, err
	}
	calling, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if q.GivesWayTo > 0 {
		if a.crowded(ctx, q) {
			return Answer{}, ErrBusy
		}
		go a.yield(calling, q, stop)
	}
	if !q.Unmasked {
		q.Text = permission.Redact(q.Text)
	}
	request, streamed := model.Question(q.System, q.Text), 0
	if q.Image != nil {
		request.Messages[0].Parts = append(request.Messages[0].Parts, model.Part{Kind: model.PartImage, Image: q.Image})
	}
	reply, failure := genai.Model(q.Model.Config, model.Retrying(asked)).Generate(calling, request, func(delta model.Delta) { streamed += len(delta.Text) })
	if failure != nil && streamed == 0 {
		return Answer{}, failure
	}

	// A call that was stopped midway is paid for too.
	recording, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	answer := Answer{Text: strings.TrimSpace(reply.Message.Text()), Stop: reply.Stop, Begun: true}
	estimate := model.Estimate(request, max(streamed, len(answer.Text)))
	if q.Image != nil {
		estimate.Input += imageTokens
	}
	err = usage.Record(recording, a.Store.Write(), usage.Call{
		Payer: q.Payer, RunID: cmp.Or(q.For, id.New()), Seq: -time.Now().UnixNano(), ModelID: q.Model.ID, At: time.Now(), Tokens: cmp.Or(reply.Usage, estimate),
	})
	return answer, cmp.Or(failure, err)
}

func (a Asker) yield(ctx context.Context, q Question, stop context.CancelCauseFunc) {
	for ticks := time.Tick(yieldInterval); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		if a.crowded(ctx, q) {
			stop(ErrBusy)
		}
	}
}

// crowded takes a database that does not answer for an empty gate, since no run can enter one then.
func (a Asker) crowded(ctx context.Context, q Question) bool {
	inside, _ := a.Store.Read().CountOthersInGate(ctx, db.CountOthersInGateParams{GateID: q.Model.ID})
	return inside >= int64(q.GivesWayTo)
}
