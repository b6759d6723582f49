package talk

import (
	"context"
	"net/http"
	"sync"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
)

// Task is one run of a subagent.
type Task struct {
	// ID is that of its conversation.
	ID, RunID, Subagent string
	// Depth is 1 for a task that the agent itself gave.
	Depth int
	// Origin is the run of the agent itself that led to it.
	Origin string

	after int32
	done  chan struct{}
}

// Update is one thing that has happened. With nothing set, it says that the server can be reached.
type Update struct {
	// In is nil for what happens in the conversation itself.
	In *Task
	// Event is a request for approval only if that still waited when it was read.
	Event   *warrenv1.Event
	Preview *warrenv1.Preview
	// Started is the task that the event starts, whose updates follow.
	Started *Task
	// Unreachable is set while attempts to reconnect fail.
	Unreachable bool
	// Err ends the updates.
	Err error
}

// Origin is the run of the agent itself that an event is part of.
func (u Update) Origin() string {
	if u.In != nil {
		return u.In.Origin
	}
	return u.Event.GetRunId()
}

// Follow reports what happens after an event, in the conversation and in the tasks that it gives, until ctx ends.
func (t *Thread) Follow(ctx context.Context, after int32) <-chan Update {
	family := &family{api: t.API, updates: make(chan Update, 64)}
	go family.follow(ctx, t.ID, after, nil)
	return family.updates
}

// family is a conversation and its tasks, each with a stream of its own.
type family struct {
	api     client.Client
	updates chan Update
	// followed has the id of each task's run.
	followed sync.Map
}

func (f *family) follow(ctx context.Context, conversationID string, after int32, in *Task) {
	member := &member{family: f, ctx: ctx, in: in, tasks: map[string]*Task{}}
	if err := f.api.Follow(ctx, conversationID, after, member); err != nil {
		member.tell(Update{Err: err})
	}
}

// member is the [client.Follower] of one stream.
type member struct {
	*family
	ctx context.Context
	in  *Task
	// tasks are by the call that gave them, and waiting is the user's approvals as they were last listed.
	tasks   map[string]*Task
	waiting map[string]*warrenv1.Approval
}

func (m *member) tell(update Update) {
	update.In = m.in
	select {
	case m.updates <- update:
	case <-m.ctx.Done():
	}
}

func (m *member) Reachable(reachable bool) {
	m.tell(Update{Unreachable: !reachable})
}

func (m *member) Item(item *warrenv1.WatchEventsResponse) bool {
	event := item.GetEvent()
	update := Update{In: m.in, Event: event, Preview: item.GetPreview()}
	switch kind := event.GetKind().(type) {
	case *warrenv1.Event_ApprovalRequested:
		if kind.ApprovalRequested, update.Err = m.stillWaiting(kind.ApprovalRequested.GetId()); kind.ApprovalRequested == nil {
			event.Kind = nil
		}
	case *warrenv1.Event_TaskStarted:
		update.Started, update.Err = m.taskOf(kind.TaskStarted, update.Origin())
	case *warrenv1.Event_ToolResult:
		update.Err = m.awaitTask(kind.ToolResult.GetCallId())
	}
	m.tell(update)
	if task := update.Started; task != nil {
		go func() {
			defer close(task.done)
			m.follow(m.ctx, task.ID, task.after, task)
		}()
	}
	return update.Err == nil && (m.in == nil || event.GetRunEnded() == nil)
}

// stillWaiting keeps a request that is long since settled from being put to the user, when past events are read.
func (m *member) stillWaiting(approvalID string) (*warrenv1.Approval, error) {
	if m.waiting[approvalID] != nil {
		return m.waiting[approvalID], nil
	}
	err := client.Retry(m.ctx, func(ctx context.Context) error {
		listed, err := client.List(ctx, m.api, "/approvals", nil, (*warrenv1.ListApprovalsResponse).GetApprovals, 0)
		m.waiting = map[string]*warrenv1.Approval{}
		for _, approval := range listed {
			m.waiting[approval.GetId()] = approval
		}
		return err
	})
	return m.waiting[approvalID], err
}

// taskOf finds the latest run of a task, whose conversation may have had earlier ones. It returns nil if that is followed already.
func (m *member) taskOf(started *warrenv1.TaskStarted, origin string) (*Task, error) {
	first, err := findMessage(m.ctx, m.api, started.GetTaskId(), func(*warrenv1.Event) bool { return true })
	if _, already := m.followed.LoadOrStore(first.GetRunId(), true); err != nil || already {
		return nil, err
	}
	task := &Task{
		ID: started.GetTaskId(), RunID: first.GetRunId(), Subagent: started.GetSubagent(), Depth: 1, Origin: origin,
		after: first.GetSeq(), done: make(chan struct{}),
	}
	if m.in != nil {
		task.Depth += m.in.Depth
	}
	m.tasks[started.GetCallId()] = task
	return task, nil
}

// awaitTask holds a call's result back until all that its task did has been told, unless that goes on in the background.
func (m *member) awaitTask(callID string) error {
	task := m.tasks[callID]
	if delete(m.tasks, callID); task == nil {
		return nil
	}
	var run warrenv1.Run
	err := client.Retry(m.ctx, func(ctx context.Context) error {
		return m.api.Call(ctx, http.MethodGet, "/runs/"+task.RunID, nil, &run)
	})
	if run.GetEndedAt() != nil {
		<-task.done
	}
	return err
}
