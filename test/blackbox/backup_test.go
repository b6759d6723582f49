package blackbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

// operator runs commands in a shell that has these variables.
type operator struct {
	t   *testing.T
	env []string
}

// operatorOf has an embedded server's folder and key.
func operatorOf(t *testing.T, server *warrentest.Server) (_ operator, key string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(server.Data, "secret.key"))
	require.NoError(t, err)
	return operator{t, []string{"WARREN_DATA=" + server.Data, "WARREN_SECRET_KEY=" + string(text)}}, strings.TrimSpace(string(text))
}

func (o operator) with(env ...string) operator { return operator{o.t, slices.Concat(o.env, env)} }

func (o operator) command(args ...string) *exec.Cmd {
	binary := warrentest.Binary(o.t) // Building it is no part of the deadline.
	command := exec.CommandContext(warrentest.Context(o.t), binary, args...)
	command.Env = append([]string{"PATH=" + os.Getenv("PATH")}, o.env...)
	return command
}

func (o operator) run(wantCode int, stdin io.Reader, args ...string) (stdout, stderr string) {
	o.t.Helper()
	var out, errs strings.Builder
	command := o.command(args...)
	command.Stdin, command.Stdout, command.Stderr = stdin, &out, &errs
	err := command.Run()
	require.Equal(o.t, wantCode, command.ProcessState.ExitCode(), "%v: %v\n%.2000s%s", args, err, out.String(), errs.String())
	return out.String(), errs.String()
}

func (o operator) must(args ...string) string {
	o.t.Helper()
	stdout, _ := o.run(0, nil, args...)
	return stdout
}

func (o operator) refused(want string, args ...string) {
	o.t.Helper()
	_, stderr := o.run(1, nil, args...)
	require.Contains(o.t, stderr, want)
}

func serveFrom(t *testing.T, server *warrentest.Server, data string) {
	t.Helper()
	server.Data = data
	server.Restart()
}

// work is what an agent's owner did beside a backup: for each round a file, a message, and the file that its run wrote.
type work struct {
	name string
	// conversations are those of the rounds that were acknowledged before the backup began.
	conversations []string
}

// during keeps writing and talking until backUp returns.
func during(t *testing.T, agent *warrentest.Agent, name string, backUp func()) work {
	t.Helper()
	ctx, stop := context.WithCancel(warrentest.Context(t))
	var load sync.WaitGroup
	defer load.Wait()
	defer stop()
	started := make(chan string, 3)
	load.Go(func() {
		for round := 0; ctx.Err() == nil; round++ {
			var created warrenv1.Conversation
			text := fmt.Sprint(name, "-", round)
			_, _, err := agent.Raw(ctx, http.MethodPut, client.FilePath(agent.ID, "put/"+text), []byte(text))
			if err == nil {
				err = agent.Call(ctx, http.MethodPost, agent.Path("/conversations"), nil, &created)
			}
			if err == nil {
				err = agent.Call(ctx, http.MethodPost, "/conversations/"+created.GetId()+"/messages", &warrenv1.SendMessageRequest{Text: "note:" + text}, nil)
			}
			if err != nil {
				assert.Equal(t, context.Canceled, ctx.Err(), "a request failed beside the backup: %v", err)
				return
			}
			if round < cap(started) {
				started <- created.GetId()
			}
		}
	})
	done := work{name: name}
	for range cap(started) {
		done.conversations = append(done.conversations, warrentest.Await(t, "the load", started))
	}
	backUp()
	return done
}

func (w work) check(t *testing.T, agent *warrentest.Agent) {
	t.Helper()
	for round, conversationID := range w.conversations {
		text := fmt.Sprint(w.name, "-", round)
		assert.Equal(t, text, agent.File("put/"+text))
		watcher := (&warrentest.Conversation{Agent: agent, ID: conversationID}).Watch(0)
		watcher.Until(func() bool { return len(watcher.Events) > 0 })
		assert.Equal(t, "completed", watcher.Ended(watcher.Events[0].GetRunId()).Status)
		assert.Equal(t, text, agent.File("noted/"+text))
		assert.Len(t, agent.Revisions("noted/"+text), 1)
	}
}

// noteTaker writes the file that a message names, and then answers.
func noteTaker(request fake.Request) fake.Reply {
	last := request.Messages[len(request.Messages)-1]
	if _, text, asked := strings.Cut(last.Text, "note:"); asked {
		name := strings.Fields(text)[0]
		return write("noted/"+name, name)
	}
	return fake.Say("Done.")
}

func TestATeamMovesToAClusterAndBack(t *testing.T) {
	t.Parallel()
	model, file := fake.Start(t), filepath.Join(t.TempDir(), "warren.backup")
	model.Respond(noteTaker)
	// No run has to wait for a lease to end, and no slow heartbeat looks like a dead runner.
	server := warrentest.Start(t, warrentest.Options{Args: []string{"--lease=10m"}})
	admin, ada, ben := server.Admin(), server.Member("ada"), server.Member("ben")
	addModel(admin, "openai", model, "")
	ada.Must(http.MethodPost, "/vaults/me/secrets", &warrenv1.SaveSecretRequest{Name: "model_key", Host: model.URL, Value: "sk-ada-own"}, nil)
	script, _ := ada.NewToken("me", "write")
	agent, house := ada.NewAgent("Be brief."), admin.NewAgent("Follow the house style.")
	large := strings.Repeat("0123456789", 600_000)
	agent.Put("large.txt", large)
	agent.Put("skills/tea/SKILL.md", skillFile("Tea", "", "Boil."))
	skill := publishSkill(agent, "skills/tea")
	agent.Share(ben, "fork")
	var template warrenv1.Template
	admin.Must(http.MethodPost, "/templates", &warrenv1.CreateTemplateRequest{AgentId: house.ID}, &template)

	var done []work
	check := func(url string, shell operator) *warrentest.Agent {
		stranger := warrentest.Anonymous(t, url)
		agent, ben := agent.For(stranger.Bearing(script.Token)), stranger.As("ben")
		for _, work := range done {
			work.check(t, agent)
		}
		assert.Len(t, agent.File("large.txt"), len(large))
		assert.Equal(t, "Be brief.", agent.For(ben).File("AGENTS.md"))
		assert.Equal(t, "Follow the house style.", createAgent(ben, &warrenv1.CreateAgentRequest{Template: template.GetId()}).File("AGENTS.md"))
		_, files := readPackage(ben, latestPackage(skill))
		assert.Contains(t, files["SKILL.md"], "Boil.")
		for user, key := range map[*warrentest.User]string{agent.User: "sk-ada-own", ben: profileKey} {
			question := "Whose key is it at " + url + " for " + user.Name
			agent.For(user).NewConversation().Ask(question)
			requests := model.Requests()
			asked := slices.IndexFunc(requests, func(request fake.Request) bool { return strings.Contains(request.Body, question) })
			assert.Equal(t, "Bearer "+key, requests[asked].Header.Get("Authorization"))
		}
		log, _, err := stranger.As("admin").Raw(t.Context(), http.MethodGet, "/audit?action=backup", nil)
		require.NoError(t, err)
		assert.Contains(t, string(log), "backup.start")
		assert.Contains(t, string(log), "backup.restore")
		assert.Regexp(t, `ok +files`, shell.must("doctor", "--skip=sandbox", "--check-timeout", warrentest.Patience.String()))
		return agent
	}

	laptop, oldKey := operatorOf(t, server)
	done = append(done, during(t, agent, "laptop", func() { laptop.must("backup", file) }))
	server.Kill()
	require.NoError(t, os.RemoveAll(server.Data))
	backup, err := os.ReadFile(file)
	require.NoError(t, err)

	// The cluster is up before the restore, with an admin and a key of its own.
	postgres, s3, newKey := servers.Postgres(t).Start(), servers.S3(t).Start(), strings.Repeat("n", 32)
	cluster := operator{t, []string{
		"WARREN_DATABASE_URL=" + servers.PgBouncer(t, postgres).Start().URL, "WARREN_BLOB_URL=" + s3.URL, "WARREN_NATS_URL=" + servers.NATS(t).Start().URL,
		"WARREN_SECRET_KEY=" + newKey, "WARREN_ADMIN_PASSWORD=another password",
	}}
	runnerAddress := warrentest.FreeAddress(t)
	runner := warrentest.Run(t, []string{"runner", "--lease=10m", "--listen", runnerAddress}, cluster.env)
	gateway := warrentest.Run(t, []string{"gateway", "--listen=127.0.0.1:0", "--runners", runnerAddress}, cluster.env)
	_, err = runner.Await(warrentest.Context(t), "is ready")
	require.NoError(t, err)
	ready, err := gateway.Await(warrentest.Context(t), `is ready at (\S+)\n`)
	require.NoError(t, err)
	cluster.refused("--spare-secret-key", "restore", file)
	said, _ := cluster.with("WARREN_SPARE_SECRET_KEY="+oldKey).run(0, bytes.NewReader(backup), "restore", "-")
	assert.Contains(t, said, "sign in again")
	assert.Contains(t, said, "New backups need this installation's key")
	agent = check(ready[1], cluster)

	var second string
	done = append(done, during(t, agent, "cluster", func() { second = cluster.must("backup", "-") }))
	gateway.Kill()
	runner.Kill()
	postgres.Crash()
	s3.Crash()

	// The way home leads through Redis.
	home := operator{t, []string{"WARREN_SECRET_KEY=" + newKey, "WARREN_DATA=" + filepath.Join(t.TempDir(), "home")}}
	stopover := home.with("WARREN_DATA="+t.TempDir(), "WARREN_BLOB_URL="+servers.Redis(t, servers.Durable...).Start().URL)
	stopover.run(0, strings.NewReader(second), "restore", "-")
	stopover.must("backup", file)
	home.must("restore", file)
	serveFrom(t, server, strings.TrimPrefix(home.env[1], "WARREN_DATA="))
	check(server.URL, home)
}

func TestRestoredRunsRepeatNothingUnasked(t *testing.T) {
	t.Parallel()
	model, file := fake.Start(t), filepath.Join(t.TempDir(), "warren.backup")
	server := warrentest.Start(t, warrentest.Options{Model: model})
	admin := server.Admin()
	site := newSite(t, hello).open(admin)
	agent := admin.NewAgentIn("bypass")
	agent.Put("subagents/payer.md", "---\nname: payer\ndescription: Pays.\n---\nPay.")
	conversation := agent.NewConversation()
	spawn := calling("agent_spawn", map[string]any{"agent_id": "payer", "task": "Pay"})
	thinking, hold := held(spawn, 0)
	rest := []fake.Reply{fetch(site.URL + "/pay"), fake.Say("Paid."), fake.Say("Done.")}
	model.Queue(append([]fake.Reply{thinking}, rest...)...)
	runID := conversation.Send("Pay the bill")
	warrentest.Await(t, "the model call", hold.Reached())
	shell, _ := operatorOf(t, server)
	shell.must("backup", file)
	hold.Release()
	conversation.Completed(runID)
	require.Len(t, site.seen(), 1)
	server.Kill()

	data := t.TempDir()
	require.Contains(t, shell.must("restore", "--data", data, file), "had not ended: 1.")
	// Even the subagent that only now begins has to ask.
	model.Queue(append([]fake.Reply{spawn}, rest...)...)
	serveFrom(t, server, data)
	var asked []*warrenv1.Approval
	require.Eventually(t, func() bool { asked = admin.Approvals(); return len(asked) > 0 }, warrentest.Patience, 50*time.Millisecond)
	require.Len(t, site.seen(), 1)
	admin.Decide(asked[0], "once")
	conversation.Completed(runID)
	require.Len(t, site.seen(), 2)

	model.Queue(fetch(site.URL+"/later"), fake.Say("Done."))
	conversation.Ask("A new message is as any other")
}

func TestABackupNeverPassesThroughATerminal(t *testing.T) {
	t.Parallel()
	shell, _ := operatorOf(t, warrentest.Start(t, warrentest.Options{}))
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer terminal.Close()
	for _, name := range []string{"backup", "restore"} {
		var said strings.Builder
		command := shell.command(name, "-")
		command.Stdin, command.Stdout, command.Stderr = terminal, terminal, &said
		require.Error(t, command.Run())
		assert.Contains(t, said.String(), "is a terminal")
	}
}

func TestBackupAndRestoreFailSafely(t *testing.T) {
	t.Parallel()
	server, folder := warrentest.Start(t, warrentest.Options{}), t.TempDir()
	agent := server.Admin().NewAgent("")
	content := make([]byte, 2<<20)
	rand.Read(content)
	agent.Put("my-diagnosis.bin", string(content))
	shell, _ := operatorOf(t, server)
	file, otherKey := filepath.Join(folder, "warren.backup"), "--secret-key="+strings.Repeat("x", 32)

	newcomer := operator{t, []string{"WARREN_DATA=" + server.Data}}
	newcomer.refused("has no Warren database", "backup", "--data", folder, file)
	_, advice := newcomer.run(1, nil, "backup", file)
	require.Contains(t, advice, "keep a copy of "+filepath.Join(server.Data, "secret.key"))
	newcomer.with(regexp.MustCompile(`WARREN_\w+=\S+`).FindString(advice)).must("backup", file)

	shell.refused("not the key that the database", "backup", otherKey, file)
	shell.with("HTTPS_PROXY=ftp://127.0.0.1").refused("HTTPS_PROXY: must be", "backup", file)
	shell.refused("not where the database's files are", "backup", "--blob-url=file://"+folder, file)
	shell.refused("name is empty", "backup", "")
	shell.refused("no file can be made in the folder", "backup", filepath.Join(folder, "missing", "warren.backup"))
	shell.refused("is not a backup", "backup", filepath.Join(server.Data, "secret.key"))
	shell.must("backup", file)
	good, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Contains(t, shell.must("restore", "--check", file), "is whole")
	shell.refused("is in use", "restore", file)

	lost, err := filepath.Glob(filepath.Join(server.Data, "blobs/users/*/agents/*/my-diagnosis*"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(lost[0]))
	_, complaint := shell.run(1, nil, "backup", file)
	require.Contains(t, complaint, "--skip-missing")
	require.NotContains(t, complaint, "diagnosis")
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.Len(t, left, 1)
	server.Stop()

	data := filepath.Join(t.TempDir(), "new")
	shell = shell.with("WARREN_DATA=" + data)
	shell.refused("--secret-key: is required", "restore", "--secret-key=", file)
	shell.refused("not the key that the backup", "restore", otherKey, file)
	require.NoDirExists(t, data)

	// No pipe holds this much, so it is in the middle of the large blob when it is killed.
	restoring := shell.command("restore", "-")
	input, err := restoring.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, restoring.Start())
	_, err = input.Write(good[:len(good)*3/4])
	require.NoError(t, err)
	require.NoError(t, restoring.Process.Kill())
	require.Error(t, restoring.Wait())
	shell.refused("run `warren restore` again", "serve", "--listen=127.0.0.1:0")
	// A scheduled backup comes round before anyone has tried again.
	shell.refused("has nothing in it", "backup", file)

	shell.must("restore", file)
	serveFrom(t, server, data)
	require.Equal(t, sha256.Sum256(content), sha256.Sum256([]byte(agent.File("my-diagnosis.bin"))))
}
