package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/test/fakeprovider"
)

// bareSandbox is the least that isolates as Warren's does: the same namespaces, and a root made of the same parts.
var bareSandbox = strings.Fields(`--unshare-all --unshare-user --die-with-parent --new-session --clearenv
	--ro-bind /usr /usr --ro-bind-try /bin /bin --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64
	--proc /proc --dev /dev --tmpfs /tmp --remount-ro / /bin/true`)

// measureExecute compares a warm execute of `true` with a bare start of bubblewrap, by their medians.
func measureExecute(ctx context.Context, o options, out io.Writer) error {
	commands, files := o.size(200, 3), o.size(1000, 5)
	fake, err := fakeprovider.Listen("127.0.0.1:0", fakeprovider.WithoutLog())
	if err != nil {
		return err
	}
	defer fake.Close()
	// The first call shows that the files are there, and is the cold one.
	calls := fakeprovider.CallTool("execute", `{"command":"find files -type f | wc -l"}`)
	calls.Calls = append(calls.Calls, slices.Repeat(fakeprovider.CallTool("execute", `{"command":"true"}`).Calls, commands)...)
	fake.Queue(calls, fakeprovider.Say("Done."))
	o.modelURL = fake.URL

	var warm []time.Duration
	err = withInstallation(ctx, o, onSQLite, func(in *installation) (err error) {
		warm, err = timeExecutes(ctx, in, commands, files)
		return err
	})
	if err != nil {
		return err
	}
	bare := make([]time.Duration, commands)
	for i := range bare {
		began := time.Now()
		if output, err := exec.CommandContext(ctx, "bwrap", bareSandbox...).CombinedOutput(); err != nil {
			return fmt.Errorf("start bubblewrap: %w: %s", err, output)
		}
		bare[i] = time.Since(began)
	}
	fmt.Fprintf(out, "A warm execute among %d files: %s; bare bubblewrap: %s; ratio %.1f\n",
		files, milliseconds(median(warm)), milliseconds(median(bare)), ratio(median(warm), median(bare)))
	return nil
}

// timeExecutes returns the times between the results of the calls of one answer.
func timeExecutes(ctx context.Context, in *installation, commands, files int) (times []time.Duration, err error) {
	member, err := in.newUser(ctx, "user")
	if err != nil {
		return nil, err
	}
	stream, err := member.(warrenUser).startCommands(ctx, files)
	if err != nil {
		return nil, err
	}
	defer stream.Close()

	var last time.Time
	for want := fmt.Sprint("Exit code: 0\n", files); len(times) < commands; {
		item, err := stream.Next()
		if event := item.GetEvent(); err != nil || event.GetRunEnded() != nil {
			return nil, fmt.Errorf("the commands stopped at %v: %w", event, cmp.Or(err, io.EOF))
		}
		result, at := item.GetEvent().GetToolResult(), item.GetEvent().GetCreatedAt().AsTime()
		if result == nil {
			continue
		}
		if result.GetText() != want {
			return nil, fmt.Errorf("a command gave %q", result.GetText())
		}
		if !last.IsZero() {
			times = append(times, at.Sub(last))
		}
		last, want = at, "Exit code: 0"
	}
	return times, nil
}

// startCommands fills the workspace, allows commands, and sends a message.
func (u warrenUser) startCommands(ctx context.Context, files int) (*client.Stream, error) {
	for i := range files {
		name := fmt.Sprintf("files/%d/%d.md", i%20, i)
		if _, _, err := u.Raw(ctx, http.MethodPut, client.FilePath(u.agentID, name), []byte(contentOf(name))); err != nil {
			return nil, err
		}
	}
	var conversation warrenv1.Conversation
	err := cmp.Or(
		u.Call(ctx, http.MethodPost, "/policies/me/rules", &warrenv1.CreateRuleRequest{Tool: "execute", Behavior: "allow"}, nil),
		u.Call(ctx, http.MethodPost, "/agents/"+u.agentID+"/conversations", nil, &conversation),
	)
	if err == nil {
		err = u.Call(ctx, http.MethodPost, "/conversations/"+conversation.GetId()+"/messages", &warrenv1.SendMessageRequest{Text: "Go"}, nil)
	}
	if err != nil {
		return nil, err
	}
	return u.Watch(ctx, conversation.GetId(), 0)
}
