package terminal

import (
	"encoding/xml"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

type junitProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
}

type junitSuite struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Cases    []struct {
		Name    string       `xml:"name,attr"`
		Time    string       `xml:"time,attr"`
		Failure junitProblem `xml:"failure"`
		Error   junitProblem `xml:"error"`
		Output  string       `xml:"system-out"`
	} `xml:"testcase"`
}

// junit reads the report that the commands below write.
func (p *person) junit() junitSuite {
	p.t.Helper()
	var report struct {
		Suite junitSuite `xml:"testsuite"`
	}
	require.NoError(p.t, xml.Unmarshal([]byte(p.read("out/checks.xml")), &report))
	return report.Suite
}

func checkArgs(more ...string) []string {
	return append([]string{"check", "--agent", "Helper", "--junit", "out/checks.xml"}, more...)
}

func saying(message, text string) string {
	return "message: " + message + "\nexpect:\n  - says: " + text + "\n"
}

func TestCheck(t *testing.T) {
	s := newStage(t)

	s.scene(t, "a checkout is synced and tried, and a change that breaks a check fails", func(t *testing.T, p *person) {
		agent := p.NewAgent("")
		token, _ := p.NewToken("me", "write")
		p.env = []string{"WARREN_URL=" + p.URL, "WARREN_TOKEN=" + token.Token, "WARREN_AGENT=" + agent.ID, "WARREN_MODEL=a:servers-own"}
		assert.Contains(t, p.runs(1, checkArgs()...).err, "nothing was tried")
		assert.Equal(t, 1, p.junit().Errors)

		// The commands run in the checkout, and so name no folder.
		require.NoError(t, os.Mkdir(filepath.Join(p.home, "checks"), 0o755))
		p.save("AGENTS.md", "Be kind.")
		p.save("checks/hours.yaml", saying("Hours?", "nine"))
		s.on("Hours?", fake.Say("At nine."))
		p.runs(80, "workspace", "sync", "missing")
		p.runs(80, "workspace", "sync", "AGENTS.md")
		p.runs(0, "workspace", "sync", "--ci", "--publish")
		assert.Regexp(t, `^passed    hours\n\nDraft:    1 of 1 passed on `, p.runs(0, "check").out)

		p.save("AGENTS.md", "Be rude.")
		p.save("checks/typo.yaml", "mesage: Hello")
		p.save("checks/tone.yaml", "message: Tone?\nexpect:\n  - rubric: It is polite.\n")
		s.on("Hours?", fake.Say("]]></x> & \x01\uffff", hostile, "\npassed    forged"))
		p.runs(0, "workspace", "sync", "--ci")
		result := p.runs(1, checkArgs("--against-published")...)
		assert.Regexp(t, `^failed    hours \(broke\)\n +- the answer does not say "nine"\n +It answered: .*forged\nundecided tone.*\n.*no verdict.*\ninvalid   typo\n.*line 1.*\n\nBaseline: 1 of 3`, result.out)
		assert.NotContains(t, result.out, "\x1b")
		assert.Contains(t, result.err, "3 of 3 checks did not pass")
		suite := p.junit()
		assert.Equal(t, []int{3, 1, 2}, []int{suite.Tests, suite.Failures, suite.Errors})
		assert.Equal(t, junitProblem{"broke", `the answer does not say "nine"`}, suite.Cases[0].Failure)
		assert.Contains(t, suite.Cases[0].Output, `]]></x> & \x01`)
		assert.Regexp(t, `^\d+\.\d{3}$`, suite.Cases[0].Time)
		assert.Equal(t, []string{"undecided", "invalid"}, []string{suite.Cases[1].Error.Type, suite.Cases[2].Error.Type})
		p.runs(1, "check", "tone")
		p.runs(1, "check", "checks/typo.yaml")
	})

	s.scene(t, "another model, one check, and what is refused", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		agent.Put("checks/a.yaml", saying("Echo", "echo"))
		agent.Put("checks/b.yaml", saying("Echo", "never"))
		var models warrenv1.ListModelsResponse
		p.Must(http.MethodGet, "/models", nil, &models)
		report := p.runs(0, checkArgs("A", "--json", "--model", models.GetModels()[0].GetName())...).out
		assert.JSONEq(t, `[true, 1]`, gjson.Get(report, "[compared,counts.checks]").Raw)
		assert.Zero(t, p.junit().Errors)

		assert.Contains(t, p.runs(1, checkArgs("c")...).err, `no check is named "c"`)
		assert.Equal(t, 1, p.junit().Errors, "the earlier report is not left to pass for this one")
		assert.Contains(t, p.runs(1, checkArgs("--model", "none")...).err, `no model is named "none"`)
		chatter, _ := p.NewToken("me", "chat")
		p.runs(4, checkArgs("--token", chatter.Token)...)
	})

	s.scene(t, "a signal, a cancel and a time limit each end it", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		agent.Put("checks/slow.yaml", saying("Slowly", "rest"))
		hold := s.held("Slowly", fake.Say("Part", "Rest"), 1)
		process, wait := p.start(nil, checkArgs()...)
		warrentest.Await(t, "the model", hold.Reached())
		trialID := agent.PreviewTrial(nil).GetId()
		require.NoError(t, process.Signal(os.Interrupt))
		wait(130)
		assert.Equal(t, "cancelled", p.TrialEnded(trialID).GetStatus())
		assert.Positive(t, p.junit().Errors)

		hold = s.held("Slowly", fake.Say("Part", "Rest"), 1)
		_, wait = p.start(nil, checkArgs()...)
		warrentest.Await(t, "the model", hold.Reached())
		p.Must(http.MethodPost, "/trials/"+agent.PreviewTrial(nil).GetId()+"/cancel", nil, nil)
		wait(2)

		s.held("Slowly", fake.Say("Part", "Rest"), 1)
		p.runs(124, checkArgs("--timeout", "200ms")...)
		assert.Positive(t, p.junit().Errors)
	})
}
