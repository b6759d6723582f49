package blackbox

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// obeying answers with the last word of its instructions.
func obeying(request fake.Request) fake.Reply {
	_, rest, _ := strings.Cut(request.System, "Always answer ")
	word, _, _ := strings.Cut(rest, ".")
	return fake.Say("I say " + word)
}

func TestPersonalModeFromAnEmptyFolderToATeamServer(t *testing.T) {
	l := newLaptop(t, nil)
	l.folder.git("init", "-b", "main")
	l.start()
	l.model.Respond(obeying)
	require.Contains(t, l.folder.read("AGENTS.md"), "helpful assistant")

	conversation := l.agent.NewConversation()
	for _, word := range []string{"apple", "melon"} {
		l.folder.write(zipped{"AGENTS.md": "Always answer " + word + "."})
		require.Equal(t, "I say "+word, conversation.Ask("Well?").Text)
	}

	l.downloads.write(zipped{"invoice.pdf": "Paid"})
	l.model.Queue(execute("cd ~/Downloads && mkdir Invoices && mv *.pdf Invoices"), fake.Say("Moved."))
	run := conversation.Send("Tidy my downloads")
	asked := conversation.Asked(run)[0]
	require.FileExists(t, l.downloads.at("invoice.pdf"))
	l.agent.Decide(asked, "once")
	conversation.Completed(run)
	require.Equal(t, "Paid", l.downloads.read("Invoices/invoice.pdf"))
	require.NoFileExists(t, l.downloads.at("invoice.pdf"))
	require.Contains(t, lastRequest(l.model).Body, "There is no sandbox")
	require.Contains(t, lastRequest(l.model).System, "the real folder "+l.folder.path)
	require.NotContains(t, lastRequest(l.model).Body, "/scratch")

	// What the agent writes is in the folder once its run has ended, and so is an undo.
	l.asks(calling("memory_save", map[string]any{"content": "Banks with Hoare"}), "once")
	l.asks(calling("write_file", map[string]any{"path": "skills/tidy/SKILL.md", "content": skillFile("tidy", "", "Run {baseDir}/move.")}), "once")
	require.Contains(t, l.folder.read("MEMORY.md"), "Banks with Hoare")
	require.Contains(t, l.folder.read("skills/tidy/SKILL.md"), "Run {baseDir}")
	require.Contains(t, l.does(calling("load_skill_through_path", map[string]any{"skillId": "tidy"}))[0], "Run "+l.folder.at("skills/tidy/move"))
	l.asks(execute("echo Always answer lemon. > AGENTS.md"), "once")
	revision := l.agent.Revisions("AGENTS.md")[0]
	require.Equal(t, "execute", revision.GetReason())
	l.agent.Must(http.MethodPost, l.agent.Path("/revisions/"+revision.GetId()+"/revert"), nil, nil)
	awaitThat(t, "the undo", func() bool { return l.folder.read("AGENTS.md") == "Always answer melon." })

	l.folder.git("add", ".")
	require.Equal(t, ".gitignore\nAGENTS.md\nskills/tidy/SKILL.md", l.folder.git("ls-files"))

	model := fake.Start(t)
	model.Respond(obeying)
	token, _ := warrentest.Start(t, warrentest.Options{Model: model}).Admin().NewToken("me", "write")
	team := token.NewAgent("")
	l.folder.sync(team, 0)
	require.Equal(t, "I say melon", team.NewConversation().Ask("Well?").Text)
	require.Contains(t, lastRequest(model).System, "- tidy:")
	require.NotContains(t, lastRequest(model).Body, "Hoare")
	require.Equal(t, []string{"AGENTS.md", "agents", "skills"}, team.Entries(""))

	// The server's looser mode has come back with the sync.
	l.asks(write("note.md", "Still asks"), "deny")
}

func TestPersonalModeLosesNothing(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "First", "notes.md": "Kept", "old.md": "Old"}).start()

	l.stop()
	l.folder.write(zipped{"AGENTS.md": "Edited while stopped"})
	l.folder.remove("old.md")
	l.start()
	require.Equal(t, "Edited while stopped", l.agent.File("AGENTS.md"))
	require.Equal(t, []string{"AGENTS.md", "notes.md"}, l.agent.Entries(""))
	require.Len(t, l.agent.Revisions("old.md"), 2)

	// An upload is under way while the same file is saved in an editor.
	body, upload := io.Pipe()
	saved := make(chan error)
	go func() {
		response, err := l.agent.Open(l.agent.Context(), http.MethodPut, l.agent.Path("/files/notes.md"), body)
		if err == nil {
			err = response.Body.Close()
		}
		saved <- err
	}()
	_, err := upload.Write(make([]byte, 16<<20)) // It is more than the sockets hold, so the server has begun to read.
	require.NoError(t, err)
	l.folder.write(zipped{"notes.md": "From the editor"})
	require.NoError(t, upload.Close())
	require.NoError(t, warrentest.Await(t, "the upload", saved))
	require.Contains(t, fmt.Sprint(l.status().GetNotices()), "notes.md was changed both")
	require.Len(t, l.folder.read("notes.md"), 16<<20)
	require.Equal(t, "From the editor", l.folder.read("notes (conflict).md"))

	failure := func() string {
		conversation := l.agent.NewConversation()
		return conversation.Ended(conversation.Send("Hello")).Failure.GetMessage()
	}
	l.folder.write(zipped{".warren/settings.json": `{"permissions": {"mode": "explore"},,`})
	require.Contains(t, failure(), "settings.json")
	require.Contains(t, l.folder.read(".warren/settings.json"), ",,")

	require.NoError(t, os.RemoveAll(l.folder.path))
	require.Contains(t, failure(), "is no longer there")
	require.Equal(t, "Edited while stopped", l.agent.File("AGENTS.md"))
	require.NoError(t, os.Mkdir(l.folder.path, 0o755))
	require.Contains(t, fmt.Sprint(l.status().GetNotices()), "had been emptied")
	require.Equal(t, "Edited while stopped", l.folder.read("AGENTS.md"))

	// This is what `rm *` leaves.
	l.folder.write(zipped{".gitignore": "*.log"})
	for _, name := range []string{"AGENTS.md", "notes.md", "notes (conflict).md"} {
		l.folder.remove(name)
	}
	require.Equal(t, "From the editor", l.agent.File("notes (conflict).md"))
	require.Equal(t, "Edited while stopped", l.folder.read("AGENTS.md"))

	for _, path := range []string{l.agent.Path(""), "/me/workspaces/" + l.agent.ID} {
		require.Equal(t, "personal_mode", l.agent.Refused(http.StatusConflict, http.MethodDelete, path, "").Reason)
	}
}

func TestPersonalModeShowsAChangeThatCannotBeUndone(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Help", ".env": "COLOUR=blue\n"}).start()
	l.downloads.write(zipped{"thesis.md": "Chapter one\n"})
	require.NoError(t, os.Chmod(l.downloads.at("thesis.md"), 0o666))

	replacing := write("~/Downloads/thesis.md", `Shopping\n`)
	l.model.Queue(replacing, fake.Say("Done."))
	conversation := l.agent.NewConversation()
	run := conversation.Send("Go")
	asked := conversation.Asked(run)[0]
	require.Contains(t, asked.GetPatch(), "-Chapter one\n+Shopping")
	require.Equal(t, "Chapter one\n", l.downloads.read("thesis.md"))
	l.downloads.write(zipped{"thesis.md": "Chapters one and two\n"})
	l.agent.Decide(asked, "once")
	require.Contains(t, conversation.Completed(run).Results[0].GetText(), "has been changed by someone else")
	require.Equal(t, "Chapters one and two\n", l.downloads.read("thesis.md"))

	l.asks(replacing, "once")
	asked = l.asks(calling("edit_file", map[string]any{"path": "~/Downloads/thesis.md", "old_string": "Shopping", "new_string": "Milk"}), "once")
	require.Contains(t, asked.GetPatch(), "-Shopping\n+Milk")
	require.Equal(t, "Milk\n", l.downloads.read("thesis.md"))
	info, err := os.Stat(l.downloads.at("thesis.md"))
	require.NoError(t, err)
	require.EqualValues(t, 0o666, info.Mode().Perm())
	require.Empty(t, l.asks(write(".env", "COLOUR=red"), "deny").GetPatch())

	l.downloads.write(zipped{"report.pdf": "%PDF-1.7\n"})
	l.asks(write("~/Downloads/report.pdf", "A better report"), "once")
	require.Equal(t, "%PDF-1.7\n", l.downloads.read("report.pdf"))
}

func TestPersonalModeReadsFilesAsPeopleSaveThem(t *testing.T) {
	const settings = ".warren/settings.json"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Always answer pear.\r\n")
	require.NoError(t, err)
	l := newLaptop(t, zipped{
		"AGENTS.md": wide, "MEMORY.md": "\ufeff- Likes tea\r\n", "tools.json": "\ufeff{\"deny\": [\"web_fetch\"]}\r\n", "skills/tidy/desktop.ini": "x",
		"skills/tidy/SKILL.md": "\ufeff---\r\nname: tidy\r\ndescription: Tidies up\r\n---\r\nMove things.\r\n",
		// The model is one of the server that this folder was synced with.
		settings: "\ufeff{\"modelId\": \"00000000-0000-7000-8000-00000000abcd\",\r\n\"maxSteps\": 9}\r\n",
	}).start()
	l.model.Respond(obeying)
	require.Equal(t, "I say pear", l.agent.NewConversation().Ask("Well?").Text)
	require.Contains(t, lastRequest(l.model).System, "Likes tea")
	require.Contains(t, lastRequest(l.model).System, "- tidy: Tidies up")
	require.False(t, lastRequest(l.model).Offers("web_fetch"))
	require.Equal(t, wide, l.folder.read("AGENTS.md"))
	require.Empty(t, l.status().GetNotices())

	// Only settings with comments are set aside, and none in place of others.
	change := func() {
		l.agent.Must(http.MethodPatch, l.agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{MaxSteps: 7}}, nil)
		require.Empty(t, l.status().GetProblem())
		require.Contains(t, l.folder.read(settings), `"maxSteps": 7`)
	}
	change()
	require.NoFileExists(t, l.folder.at(".warren/settings (conflict).json"))
	for _, kept := range []string{".warren/settings (conflict).json", ".warren/settings (conflict 2).json"} {
		l.folder.write(zipped{settings: "// For " + kept + "\n{\"maxSteps\": 9}"})
		change()
		require.Contains(t, l.folder.read(kept), kept)
	}
}

func TestPersonalModeWithSchedulesAndTheTerminal(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Help"}).start()
	script(l.model, map[string]fake.Reply{"Tidy": execute("touch tidied")})
	database, err := sql.Open("sqlite", "file:"+filepath.Join(l.state, "warren.db")+"?_busy_timeout=10000")
	require.NoError(t, err)
	defer database.Close()

	// Unattended, it has the shell only once the person has allowed that line for the schedule.
	s := timetable{T: t, database: database}.schedule(l.agent, "Chore", "Tidy")
	s.outcome()
	require.NoFileExists(t, l.folder.at("tidied"))
	require.Contains(t, fmt.Sprint(noticesOf(l.agent)), "execute")
	conversation, run := s.runNow()
	l.agent.Decide(conversation.Asked(run)[0], "always")
	conversation.Completed(run)
	l.folder.remove("tidied")
	s.outcome()
	require.FileExists(t, l.folder.at("tidied"))
	require.Contains(t, noticesOf(l.agent), "schedule_answered")

	printed := []string{"HOME=" + l.home.path, "WARREN_URL=" + l.agent.URL, "WARREN_TOKEN_FILE=" + filepath.Join(l.state, "token")}
	for _, tried := range []struct {
		agent, text, shows string
		code               int
	}{{l.agent.ID, "Hello", "Got: Hello", 0}, {"assistant", "Tidy", "execute", 3}} {
		command := warrentest.Run(t, []string{"run", tried.agent, tried.text}, printed)
		code, err := command.Wait(warrentest.Context(t))
		require.NoError(t, err)
		require.Equal(t, tried.code, code, command.Output())
		require.Contains(t, command.Output(), tried.shows)
	}
}

func TestPersonalModeInALargeCheckout(t *testing.T) {
	files := zipped{".env": "KEY=secret", "node_modules/a/index.js": "needle", "Memory.md": "Misspelt", "zz/last.go": "a needle", "README.md": "Hello"}
	for n := range 520 {
		files[fmt.Sprintf("src/%d/main.go", n)] = fmt.Sprint("package p", n)
	}
	l := newLaptop(t, files)
	l.home.write(zipped{"private/diary.md": "needle"})
	require.NoError(t, os.Symlink(l.home.at("private"), l.folder.at("linked")))
	l.folder.git("init", "-b", "main")
	l.folder.commit(nil)
	l.start()

	require.Empty(t, l.folder.git("status", "--porcelain"))
	require.NotSubset(t, l.agent.Entries(""), []string{".env"})
	require.NotSubset(t, l.agent.Entries(""), []string{"node_modules"})
	require.Contains(t, fmt.Sprint(l.status().GetNotices()), "renamed to MEMORY.md")

	// The workspace is full, and the tools still see and change all of the folder.
	l.folder.write(zipped{"late.md": "needle one"})
	l.agent.Refused(http.StatusNotFound, http.MethodGet, l.agent.Path("/files/late.md"), "")
	told := l.does(calling("grep_files", map[string]any{"pattern": "needle"}), reading(l.folder.at("late.md")))
	require.Regexp(t, `^late.md:1:needle one\nzz/last.go:1:a needle\n\[Files that`, told[0])
	require.Equal(t, "needle one", told[1])
	asked := l.asks(calling("edit_file", map[string]any{"path": "late.md", "old_string": "one", "new_string": "two"}), "once")
	require.Contains(t, asked.GetPatch(), "-needle one")
	require.Equal(t, "needle two", l.folder.read("late.md"))
	require.Len(t, l.agent.Revisions("late.md"), 2)

	asked = l.asks(write(".env", "KEY=other"), "once")
	assert.Equal(t, "protected_path", asked.GetAsked().GetReason())
	require.Equal(t, "M .env\n?? late.md", l.folder.git("status", "--porcelain"))
}

func TestPersonalModeKeepsWhatIsLearnedFromASync(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Help", "skills/mine/SKILL.md": "Mine", ".warren/settings.json": bypassing}).start("--learn-after=1ms")
	l.grant()
	var reviews atomic.Int32
	l.model.Respond(func(request fake.Request) fake.Reply {
		switch {
		case strings.HasPrefix(request.System, reviewing) && reviews.Add(1) == 1:
			return fake.Say("NEW: Writes the report.")
		case strings.HasPrefix(request.System, reviewing):
			return fake.Say("AGAIN 1 report")
		case strings.HasPrefix(request.System, writingSkill):
			return fake.Say("Writes the report.\n\nAs I like it.")
		case request.Last().Text != "" && request.Offers("write_file"):
			return together(write("1.md", "a"), write("2.md", "b"), write("3.md", "c"))
		}
		return fake.Say("NONE")
	})
	l.agent.NewConversation().Ask("Report")
	awaitThat(t, "the first review", func() bool { return reviews.Load() > 0 })
	l.agent.NewConversation().Ask("Report")
	awaitThat(t, "the skill", func() bool {
		_, err := os.Stat(l.folder.at("skills/report/SKILL.md"))
		return err == nil
	})

	token, _ := warrentest.Start(t, warrentest.Options{}).Admin().NewToken("me", "write")
	team := token.NewAgent("")
	l.folder.sync(team, 0)
	require.Equal(t, []string{"skills/mine"}, team.Entries("skills"))

	l.folder.write(zipped{".warren/private.txt": strings.Replace(l.folder.read(".warren/private.txt"), "skills/report\n", "", 1)})
	l.agent.Put("elsewhere.md", "A change does not bring the line back")
	l.folder.sync(team, 0)
	require.Contains(t, team.File("skills/report/SKILL.md"), "As I like it.")
}
