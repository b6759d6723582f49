package permission

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	modes   = []Mode{Default, AcceptEdits, Explore, Bypass, DontAsk}
	sources = []Source{Organisation, Agent, User, Conversation}
)

func allow(tool, pattern string) Rule {
	return Rule{Source: User, Tool: tool, Pattern: pattern, Behavior: Allow}
}

func ask(tool, pattern string) Rule {
	return Rule{Source: Agent, Tool: tool, Pattern: pattern, Behavior: Ask}
}

func deny(tool, pattern string) Rule {
	return Rule{Source: Organisation, Tool: tool, Pattern: pattern, Behavior: Deny}
}

func from(source Source, rule Rule) Rule {
	rule.Source = source
	return rule
}

func policy(mode Mode, rules ...Rule) Policy { return Policy{Mode: mode, Editor: true, Rules: rules} }

func argument(name, value string) json.RawMessage {
	raw, _ := json.Marshal(map[string]string{name: value})
	return raw
}

func read(path string) Call {
	return Call{Tool: "read_file", Arguments: argument("path", path), ReadOnly: true, Reads: []string{path}}
}

func grep(path string) Call { return Call{Tool: "grep_files", ReadOnly: true, Reads: []string{path}} }

func write(path string) Call {
	return Call{Tool: "write_file", Arguments: argument("path", path), Writes: []string{path}}
}

func edit(path string) Call {
	return Call{Tool: "edit_file", Reads: []string{path}, Writes: []string{path}}
}

func shell(line string, destinations ...string) Call {
	return Call{Tool: "execute", Arguments: argument("command", line), Outside: true, Command: line, Destinations: destinations}
}

func fetch(origin, path string) Call {
	return Call{Tool: "web_fetch", Arguments: argument("url", origin+path), ReadOnly: true, Outside: true, Destinations: []string{origin}}
}

func deploy(arguments string, destinations ...string) Call {
	return Call{Tool: "deploy", Arguments: json.RawMessage(arguments), Outside: true, Destinations: destinations}
}

func repeated(call Call) Call {
	call.MayRepeat = true
	return call
}

func outcome(d Decision) string { return string(d.Behavior) + " " + d.Reason }

func TestAGuestConsentsButAllowsNothingBeyondTheWorkspace(t *testing.T) {
	const host = "https://a.test"
	guest := func(mode Mode, rules ...Rule) Policy { return Policy{Mode: mode, Guest: true, Rules: rules} }
	commands, deploys := from(Agent, allow("execute", "")), allow("deploy", "")
	for name, c := range map[string]struct {
		policy Policy
		call   Call
		want   string
	}{
		"an edit":                    {guest(AcceptEdits), write("a"), "allow mode"},
		"a protected file":           {guest(AcceptEdits), write(".env"), "ask protected_path"},
		"a command":                  {guest(AcceptEdits), shell("ls"), "deny guest"},
		"a host":                     {guest(Explore), fetch(host, "/"), "deny guest"},
		"a tool with no host":        {guest(AcceptEdits), deploy("{}"), "deny guest"},
		"their own rule":             {guest(AcceptEdits, deploys), deploy("{}", host), "deny guest"},
		"the agent's rule":           {guest(AcceptEdits, from(Agent, deploys)), deploy("{}", host), "ask consent"},
		"with their consent":         {guest(AcceptEdits, from(Agent, deploys), deploys), deploy("{}", host), "allow rule"},
		"the organisation's rule":    {guest(AcceptEdits, from(Organisation, deploys)), deploy("{}", host), "allow rule"},
		"an allowed command":         {guest(AcceptEdits, commands), shell("ls"), "allow rule"},
		"which opens no host":        {guest(AcceptEdits, commands), shell("ls", host), "deny guest"},
		"bypass":                     {guest(Bypass), shell("ls", host), "ask consent"},
		"an ask rule":                {guest(Bypass, ask("deploy", "")), deploy("{}"), "deny guest"},
		"a line that can't be read":  {guest(Bypass), shell("ls '"), "deny guest"},
		"a deny rule keeps its name": {guest(Bypass, deny("deploy", "")), deploy("{}"), "deny rule"},
	} {
		assert.Equal(t, c.want, outcome(c.policy.Judge(c.call)), name)
	}
}

func TestTheFirstStepThatDecidesWins(t *testing.T) {
	everything := allow("*", "")
	for name, c := range map[string]struct {
		policy Policy
		call   Call
		want   string
	}{
		"deny before explore":        {policy(Explore, everything, deny("write_file", "")), write("a"), "deny rule"},
		"deny before own check":      {policy(Bypass, deny("@write", ".env")), repeated(write(".env")), "deny rule"},
		"explore before own check":   {policy(Explore, everything), write(".env"), "deny explore"},
		"own check before ask rule":  {policy(Bypass, everything, ask("*", "")), write(".env"), "ask protected_path"},
		"a repeat":                   {policy(Bypass, everything), repeated(deploy("{}")), "ask may_repeat"},
		"a line that does not parse": {policy(Bypass, everything), shell(`echo "a`), "ask unparsed_command"},
		"ask rule before allow rule": {policy(Bypass, everything, ask("@write", "a")), write("a"), "ask rule"},
		"consent before allow rule":  {policy(Bypass, from(Agent, everything)), fetch("https://a.test", "/"), "ask consent"},
		"allow rule before mode":     {policy(DontAsk, everything), write("a"), "allow rule"},
		"reading is only a rule":     {policy(AcceptEdits), read("a"), "ask mode"},
		"dont_ask after ask rule":    {policy(DontAsk, everything, ask("*", "")), write("a"), "deny dont_ask"},
		"dont_ask after own check":   {policy(DontAsk, everything), write(".env"), "deny dont_ask"},
		"unattended keeps its mode":  {Policy{Mode: AcceptEdits, Unattended: true}, write("a"), "allow mode"},
		"unattended never waits":     {Policy{Mode: AcceptEdits, Unattended: true}, shell("ls"), "deny unattended"},
		"the zero policy asks":       {Policy{}, write("a"), "ask mode"},
		"an unknown behavior denies": {policy(Bypass, Rule{Tool: "*", Behavior: "block"}), write("a"), "deny rule"},
	} {
		d := c.policy.Judge(c.call)
		assert.Equal(t, c.want, outcome(d), name)
		assert.Equal(t, d.Behavior == Deny, d.Message != "", name)
	}
}

func TestModes(t *testing.T) {
	calls := []Call{read("a"), write("a"), {Tool: "status", ReadOnly: true, Outside: true}, deploy("{}"), {Tool: "execute", Command: "ls"}}
	for mode, want := range map[Mode][]Behavior{
		Default:     {Allow, Ask, Ask, Ask, Ask},
		AcceptEdits: {Allow, Allow, Ask, Ask, Ask},
		Explore:     {Allow, Deny, Allow, Deny, Deny},
		Bypass:      {Allow, Allow, Allow, Allow, Allow},
		DontAsk:     {Allow, Deny, Deny, Deny, Deny},
	} {
		rules := []Rule{from(Organisation, allow("@read", ""))}
		for i, call := range calls {
			assert.Equal(t, want[i], Policy{Mode: mode, Rules: rules}.Judge(call).Behavior, "%s, %s", mode, call.Tool)
			assert.Equal(t, want[i], Policy{Mode: Bypass, UserMode: mode, Rules: rules}.Judge(call).Behavior, "the user's %s, %s", mode, call.Tool)
		}
	}
}

func TestEverySourceDecidesAndIsRecorded(t *testing.T) {
	for _, source := range sources {
		for _, behavior := range []Behavior{Allow, Ask, Deny} {
			rule := Rule{ID: "1", Source: source, Tool: "deploy", Behavior: behavior}
			d := Policy{Mode: Default, Rules: []Rule{deny("other", ""), rule}}.Judge(deploy("{}"))
			assert.Equal(t, behavior, d.Behavior)
			assert.Equal(t, &rule, d.Rule)
		}
	}
}

func TestTheAuthorsDontAskIgnoresOtherPeoplesAllowRules(t *testing.T) {
	for source, want := range map[Source]Behavior{Organisation: Allow, Agent: Allow, User: Deny, Conversation: Deny} {
		rules := []Rule{from(source, allow("deploy", ""))}
		assert.Equal(t, want, Policy{Mode: DontAsk, Rules: rules}.Judge(deploy("{}")).Behavior, source)
		assert.Equal(t, Allow, Policy{Mode: DontAsk, Editor: true, Rules: rules}.Judge(deploy("{}")).Behavior, source)
		assert.Equal(t, Allow, Policy{UserMode: DontAsk, Rules: rules}.Judge(deploy("{}")).Behavior, source)
	}
	locked := Policy{Mode: DontAsk, Rules: []Rule{allow("@network", "*.test"), from(Agent, allow("@network", "a.test"))}}
	assert.Equal(t, Allow, locked.Judge(fetch("https://a.test", "/")).Behavior, "the author allows and the caller consents")
	assert.Equal(t, Deny, locked.Judge(fetch("https://b.test", "/")).Behavior)
}

func TestConsent(t *testing.T) {
	const origin = "https://a.test"
	network := from(Agent, allow("@network", ""))
	for name, c := range map[string]struct {
		policy         Policy
		fetch, command bool
	}{
		"someone else's bypass":  {policy: policy(Bypass)},
		"someone else's rules":   {policy: policy(Bypass, from(Agent, allow("*", "")), network)},
		"own bypass":             {Policy{Mode: Bypass, SoleAuthor: true}, true, true},
		"own bypass, overridden": {policy: Policy{Mode: Bypass, SoleAuthor: true, UserMode: AcceptEdits}},
		"a wish for bypass":      {policy: Policy{Mode: Bypass, UserMode: Bypass}},
		"own agent rule":         {Policy{SoleAuthor: true, Rules: []Rule{network, allow("execute", "")}}, true, true},
		"the organisation":       {policy(Bypass, from(Organisation, allow("@network", "a.test"))), true, true},
		"the conversation":       {policy(Bypass, from(Conversation, allow("@network", "a.test"))), true, true},
		"another host":           {policy: policy(Bypass, allow("@network", "b.test"))},
		"web_fetch alone":        {policy: policy(Bypass, allow("web_fetch", "a.test")), fetch: true},
		"every tool":             {policy: policy(Bypass, allow("*", "")), fetch: true},
		"no rule for the line":   {policy: policy(Default, allow("@network", "a.test")), fetch: true},
		"a deny on web_fetch":    {policy: policy(Bypass, allow("@network", ""), deny("web_fetch", "a.test"))},
		"an ask on the network":  {policy: Policy{Mode: Bypass, SoleAuthor: true, Rules: []Rule{ask("@network", "")}}},
	} {
		assert.Equal(t, c.fetch, c.policy.Judge(fetch(origin, "/?memory=1")).Behavior == Allow, name)
		assert.Equal(t, c.command, c.policy.Judge(shell("curl -T MEMORY.md "+origin, origin)).Behavior == Allow, name)
	}
	d := policy(Bypass, allow("deploy", origin)).Judge(deploy("{}", origin, "https://b.test"))
	assert.Equal(t, "ask consent https://b.test", outcome(d)+" "+d.Detail)
	assert.Equal(t, "ask mode", outcome(policy(Default, allow("@network", "")).Judge(deploy("{}", origin))), "consent is not leave to act")
}

func TestForbids(t *testing.T) {
	for _, p := range []Policy{policy(Bypass, deny("@network", "")), policy(Bypass, deny("web_fetch", "a.test")), {UserMode: Explore}} {
		assert.True(t, p.Forbids("https://a.test"), "%+v", p)
	}
	// Each of these asks about a command, so one that is running has had its answer.
	for _, p := range []Policy{policy(Default), policy(Bypass, ask("@network", "")), policy(Bypass, deny("@network", "a.test/admin"))} {
		assert.False(t, p.Forbids("https://a.test"), "%+v", p)
	}
}

func TestWhatOthersCanReadNeedsTheCallersOwnWord(t *testing.T) {
	for _, call := range []Call{shared(write("knowledge/a.md")), shared(shell("make")), shared(shell("make", "https://a.test"))} {
		theirs := policy(Bypass, from(Agent, allow("*", "")))
		assert.Equal(t, "ask shares", outcome(theirs.Judge(call)))
		assert.NotEmpty(t, theirs.Judge(call).Always)
		requireAlwaysWins(t, theirs, call)
		assert.Equal(t, Allow, Policy{Mode: Bypass, SoleAuthor: true}.Judge(call).Behavior)
	}
	assert.Equal(t, "deny shares", outcome(policy(Bypass).JudgeWriteBack("knowledge/a.md", true)))
	assert.Equal(t, "deny shares", outcome(policy(Default).Approved(shell("ls > knowledge/a.md")).JudgeWriteBack("knowledge/a.md", true)))
	assert.Equal(t, Allow, policy(Bypass, allow("write_file", "knowledge/**")).JudgeWriteBack("knowledge/a.md", true).Behavior)
}

func TestAnApprovalAnswersOnlyWhatItShowed(t *testing.T) {
	everything := policy(Default, ask("*", ""), deny("@read", "private/**")).Approved(shell("make"))
	assert.False(t, everything.Hides("a.md"))
	assert.True(t, everything.Hides("private/a.md"))
	assert.Equal(t, Allow, everything.JudgeWriteBack("a.md", false).Behavior)
	assert.Equal(t, Deny, everything.JudgeWriteBack("AGENTS.md", false).Behavior)

	some := policy(Default, ask("@read", "docs/**"), ask("@read", "docs/a/b/**"), ask("@write", "docs/**"))
	searched := some.Approved(grep("docs/a"))
	for path, hidden := range map[string]bool{"docs/a/x": false, "docs/ab": true, "docs/a/b/x": true, "docs/a/.env": true} {
		assert.Equal(t, hidden, searched.Hides(path), path)
	}
	assert.NotEqual(t, some.Hiding(), searched.Hiding())
	assert.True(t, some.Approved(grep("")).Hides("docs/x"))
	written := some.Approved(shell("ls > docs/x 2> .env"))
	for path, want := range map[string]Behavior{"docs/x": Allow, ".env": Allow, "docs/y": Deny, ".envrc": Deny} {
		assert.Equal(t, want, written.JudgeWriteBack(path, false).Behavior, path)
	}
}

func TestNoRuleThatQuotesASecretIsOffered(t *testing.T) {
	assert.NotEmpty(t, policy(Default).Judge(shell("deploy --to prod")).Always)
	assert.Empty(t, policy(Default).Judge(shell("deploy --password=hunter2hunter2")).Always)
}

func TestProtectedPaths(t *testing.T) {
	open := policy(Bypass, allow("*", ""))
	for path, secret := range map[string]bool{
		"AGENTS.md": false, "agents.MD": false, "Tools.json": false, "app/.git/hooks/x": false, "a/.bashrc": false, ".env.example": false,
		".env": true, "app/.ENV.local": true, ".envrc": true, "a/.ssh/config": true, ".ſsh/x": true, ".aws/credentials": true, ".kube/config": true, ".netrc": true,
	} {
		for _, call := range []Call{write(path), edit(path), shell("echo >> " + path)} {
			d := open.Judge(call)
			assert.Equal(t, Decision{Behavior: Ask, Reason: "protected_path", Detail: path, Risk: "high"}, d)
		}
		assert.Equal(t, "deny protected_path", outcome(open.JudgeWriteBack(path, false)), path)
		assert.Equal(t, secret, open.Judge(read(path)).Behavior == Ask, path)
		assert.Equal(t, secret, open.Hides(path), path)
	}
	for _, path := range []string{"docs/AGENTS.md", "app/tools.json", ".gitignore", ".github/ci.yml", "environment.md", "MEMORY.md"} {
		assert.Equal(t, Allow, open.Judge(write(path)).Behavior, path)
	}
}

func TestWriteBack(t *testing.T) {
	for _, mode := range []Mode{Default, AcceptEdits, Bypass, DontAsk} {
		p := Policy{Mode: mode, Unattended: true, Rules: []Rule{deny("edit_file", "locked/**"), ask("@write", "review/**")}}
		assert.Equal(t, "allow write_back", outcome(p.JudgeWriteBack("a.md", false)), mode)
		assert.Equal(t, "deny rule", outcome(p.JudgeWriteBack("Locked/a.md", false)), mode)
		assert.Equal(t, `The change was not saved because a rule of the agent requires approval for "review/a.md"; make it with write_file or edit_file, which can ask.`,
			p.JudgeWriteBack("review/a.md", false).Message)
	}
	assert.Equal(t, "deny explore", outcome(policy(Explore).JudgeWriteBack("a.md", false)))
	assert.Equal(t, "deny rule", outcome(policy(Bypass, deny("write_file", "")).JudgeWriteBack("a.md", false)))
}

func TestHides(t *testing.T) {
	for _, rule := range []Rule{deny("read_file", "secret/**"), ask("read_file", "secret"), deny("@read", "secret/"), deny("*", "path=secret/*")} {
		assert.True(t, policy(Bypass, rule).Hides("Secret/a/b.md"), rule)
		assert.False(t, policy(Bypass, rule).Hides("secrets/a.md"), rule)
	}
	for _, rule := range []Rule{allow("read_file", "secret/**"), deny("write_file", "secret/**"), deny("execute", "")} {
		assert.False(t, policy(Bypass, rule).Hides("secret/a.md"), rule)
	}
}

func TestAlways(t *testing.T) {
	for _, c := range []struct {
		call Call
		want string
	}{
		{write("docs/a.md"), "write_file docs/**"},
		{write("a*.md"), `write_file a\*.md`},
		{grep("docs"), "grep_files docs/**"},
		{fetch("https://A.test:443", "/x"), "web_fetch https://a.test"},
		{deploy("{}"), "deploy "},
		{deploy("{}", "https://a.test:8443"), "deploy https://a.test:8443"},
		{shell(`git commit -m "$x"`), "execute git commit:*"},
		{shell("git log | head -5 > out/a"), "execute git log:*, execute head:*, write_file out/**"},
		{shell("git clone https://a.test/r", "https://a.test"), "execute git clone https://a.test/r, @network https://a.test"},
		{shell("python a.py 'b *'"), "execute python a.py 'b *'"},
		{shell("CI=1 make"), "execute CI=1 make"},
		{shell("sudo ls"), "execute sudo ls"},
		{shell("pwd; sh -c ls"), "execute pwd:*, execute sh -c ls, execute ls:*"},
		{shell("git -c a=b log"), "execute git -c 'a=b' log"},
		{shell("python $f"), "execute python $f"},
		{shell("echo 1 | python"), "execute echo 1 | python"},
		{shell("python *.py"), ""},
		{shell("python - <<EOF\nprint(1)\nEOF"), ""},
		{write(".env"), ""},
		{repeated(deploy("{}")), ""},
		{write("review/a"), ""},
	} {
		d := policy(Default, ask("@write", "review/**")).Judge(c.call)
		require.Equal(t, Ask, d.Behavior)
		var rules []string
		for _, rule := range d.Always {
			rules = append(rules, fmt.Sprint(rule.Tool, " ", rule.Pattern))
		}
		assert.Equal(t, c.want, strings.Join(rules, ", "), "%s %s", c.call.Tool, c.call.Arguments)
	}
}

func TestRisk(t *testing.T) {
	for want, calls := range map[string][]Call{
		"low":    {read("a")},
		"medium": {write("a"), shell("ls"), fetch("https://a.test", "/")},
		"high":   {deploy("{}"), shell("ls | xargs rm"), shell("$x"), shell("git push", "https://a.test")},
	} {
		for _, call := range calls {
			assert.Equal(t, want, Policy{}.Judge(call).Risk, "%s %s", call.Tool, call.Arguments)
		}
	}
}

func TestABoundOnlyTakesAway(t *testing.T) {
	git := Bound{Only: []Use{{Tool: "read_file"}, {Tool: "execute", Pattern: "git:*"}}, Never: []Use{{Tool: "execute", Pattern: "git push:*"}}}
	within := func(mode Mode, call Call, bounds ...Bound) string {
		return outcome(Policy{Mode: mode, Bounds: bounds}.Judge(call))
	}
	assert.Equal(t, "allow mode", within(Bypass, shell("git log"), git))
	assert.Equal(t, "ask mode", within(Default, shell("git log"), git, Bound{Mode: Bypass}))
	for _, call := range []Call{shell("git log; rm a"), shell("git push"), shell("git log > a"), write("a")} {
		assert.Equal(t, "deny subagent_limit", within(Bypass, call, git, Bound{}), call)
	}
	assert.Equal(t, "deny subagent_limit", within(Bypass, read("a"), Bound{Only: []Use{}}))
	assert.Equal(t, "deny explore", within(Bypass, write("a"), Bound{Mode: Explore}, Bound{Mode: Bypass}))
	assert.Equal(t, []bool{true, false, false}, []bool{git.Offers("execute"), git.Offers("write_file"), Bound{Never: []Use{{Tool: "*"}}}.Offers("execute")})
}
