package channel

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// overdue is how long due work may wait before a channel is said to be stalled.
const overdue = 15 * time.Second

// The outcomes of a test.
const (
	TestPending = "pending"
	TestPassed  = "passed"
	TestFailed  = "failed"
)

// Status is how a channel is doing. It tells nothing of who talks there.
type Status struct {
	// State is "working", "failing", "stalled" or "stopped", or with a socket "connecting" or "disconnected".
	State string
	// Each is zero until that has happened.
	Received, Delivered, Failed time.Time
	Problem                     string
	Waiting, Undelivered        int
	Test, TestProblem           string

	// Socket means that it listens on one. Connected is zero unless that is open.
	Socket            bool
	Connected         time.Time
	ConnectionProblem string
}

func (s Store) status(ctx context.Context, row db.Channel, live bool) (Status, error) {
	backlog, err := backlogOf(ctx, s.Store.Read(), row.ID)
	if err != nil {
		return Status{}, fmt.Errorf("count the replies of channel %s: %w", row.ID, err)
	}
	socket, err := s.Store.Read().SocketStatus(ctx, row.ID)
	if err != nil && !store.NoRows(err) {
		return Status{}, fmt.Errorf("read the socket of channel %s: %w", row.ID, err)
	}
	status := Status{
		State: "working", Received: timeOrZero(row.ReceivedAt), Delivered: timeOrZero(row.DeliveredAt), Failed: timeOrZero(row.FailedAt),
		Problem: row.Problem, Waiting: int(backlog.Letters), Undelivered: int(row.Undelivered), Test: row.Test, TestProblem: row.TestProblem, Socket: err == nil,
	}
	if live && socket.LeaseUs > 0 {
		status.Connected, status.ConnectionProblem = timeOrZero(socket.ConnectedAt), socket.Problem
	}
	switch {
	case !live:
		status.State = "stopped"
	case socket.LeaseUs < -overdue.Microseconds():
		status.State = "stalled"
	case status.ConnectionProblem != "":
		status.State = "disconnected"
	case status.Socket && status.Connected.IsZero():
		status.State = "connecting"
	case row.FailedAt > row.DeliveredAt:
		status.State = "failing"
	case backlog.Overdue:
		status.State = "stalled"
	}
	return status, nil
}

// backlogOf counts no test among the letters, since that is no reply. One that is overdue still shows a stall.
func backlogOf(ctx context.Context, q *db.Queries, channelID string) (db.ChannelBacklogRow, error) {
	return q.ChannelBacklog(ctx, db.ChannelBacklogParams{ChannelID: channelID, TestAddress: testAddress, OverdueUs: overdue.Microseconds()})
}

func timeOrZero(microseconds int64) time.Time {
	if microseconds == 0 {
		return time.Time{}
	}
	return store.Time(microseconds)
}

// Explain returns what a channel's keeper is told of an error. If that is not its cause, the caller logs it.
func Explain(err error) (_ *fault.Error, hasCause bool) {
	known, ok := fault.As(err)
	if !ok {
		return &fault.Error{Kind: fault.Unavailable, Reason: telemetry.ErrorType(err), Message: "Warren failed; its log has the cause"}, false
	}
	return &fault.Error{Kind: known.Kind, Reason: known.Reason, Message: store.Text(fmt.Sprintf("%.500s", known.Message)), RetryAfter: known.RetryAfter}, true
}
