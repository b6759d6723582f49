package permission

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// removals all run rm, and plainly enough to be denied.
var removals = []string{
	"rm x", "/bin/rm x", `\rm x`, "'r'm x", `r""m x`, `$'\x72m' x`, "RM x", "A=1 rm x", "r\\\nm x", `"$d"/rm x`, "~/bin/rm x",
	"ls; rm x", "ls && rm x", "ls || rm x", "ls | rm x", "ls & rm x", "ls\nrm x", "ls # a \\\nrm x", "(rm x)", "{ rm x; }", "! rm x", "time rm x", "coproc rm x",
	"env rm x", "env -i -u A B=1 rm x", "env - rm x", "env --chdir a rm x", "command rm x", "exec -a ls rm x", "nohup rm x", "sudo -u a rm x", "busybox rm x",
	"timeout -s KILL 5 nice -n 1 rm x", "timeout --signal KILL 5 rm x", "ls | xargs rm", "xargs -n1 -I {} rm {}",
	`find . -exec rm {} \;`, `find . -exec ls {} + -execdir rm {} +`,
	"sh -c 'rm x'", "bash -eo pipefail -lc 'rm x'", `sh -c "sh -c 'rm x'"`, `sh -c "rm $x"`, "eval rm x", "eval 'ls;' rm x", "trap 'rm x' EXIT",
	"echo $(rm x)", "echo `rm x`", `echo "${a:-$(rm x)}"`, "cat <(rm x)", "a=$(rm x)", "export a=$(rm x)", "ls > $(rm x)", "echo $(( $(rm x) ))", "[[ $(rm x) ]]",
	"cat <<E\n$(rm x)\nE", "cat <<E\n$(rm x)", "sh <<E\nrm x\nE", "bash -s <<'E'\nrm x\nE", "bash <<< 'rm x'", "sh <<E\necho \\$(rm x)\nE",
	"f() { rm x; }; f", "if ls; then rm x; fi", "for a in $(rm x); do ls; done", "while ls; do rm x; done", "case a in a) rm x;; esac", "rm x\n(",
}

// disguises may run rm, depending on what only running them shows.
var disguises = []string{
	"$x y", `"$x" y`, "$(echo rm) x", "r${x}m y", "$d/tool", "/bin/r? x", "/bin/[r]m x", "r{m,} x", "{rm,x}", `$'\u0072m' x`, "/bin/e?v rm x",
	"env $x", "env -S 'rm x'", "xargs env", "xargs sh -c", "xargs -I % % x", "timeout $t ls", "find . $x", `find . -exec {} \;`, `find . "$a" "$b" x \;`,
	`eval "$x"`, `sh -c "ls $x"`, "cat a | sh", "sh < a", "bash <(cat a)", "source /dev/stdin", "sh <<E\n$x\nE", "watch 'ls; rm x'", "flock a -c 'rm x'",
	"alias a=rm", "hash -p /bin/rm ls", "echo ${x@P}", `a='b[$(rm x)]'; echo $((a))`, `printf -v "a[\$(rm x)]" b`, `echo "${a:-'$(rm x)'}"`, "[[ a == @($(rm x)) ]]",
	"ls a\r#; rm x", "sh -c 'ls &> /dev/null rm x'",
}

// ordinary lines have nothing to do with rm.
var ordinary = []string{
	"echo rm", "git rm x", "rmdir x", "ls # rm x", "echo '$(rm x)'", "command -v rm", "cat > a.sh <<'E'\n$(rm x)\nE", "cat <<E > a.txt\n$HOME\nE",
	`for f in *.csv; do wc -l "$f" > "${f%.csv}.txt"; done`, `i=0; while [ $i -lt 3 ]; do i=$((i+1)); done`, `x=$(date); echo "$x" 2>&1`,
	"python3 - <<'E'\nprint(a['`'])\nE", "mkdir -p a/{b,c} && cp *.md a/b", `"$HOME/bin/tool" $x`, "./run-*.py", `find "$d" -name '*.md' -exec wc -l {} +`,
	"ls | xargs wc -l", "export PATH=$PATH:a; . venv/bin/activate; bash a.sh", "f() { echo $1; }; f a", "cd /scratch/a && echo > .env", "env | sort", "", "[[ -f a ]] && ls",
}

func TestADenyRuleCatchesEverySpelling(t *testing.T) {
	p := policy(Bypass, allow("execute", ""), deny("execute", "rm:*"))
	for want, lines := range map[string][]string{"deny rule": removals, "ask may_match_rule": disguises, "allow rule": ordinary} {
		for _, line := range lines {
			assert.Equal(t, want, outcome(p.Judge(shell(line))), line)
		}
	}
}

func TestWithoutADenyRuleWhatParsesRunsUnasked(t *testing.T) {
	for _, p := range []Policy{policy(Bypass), policy(Default, allow("execute", ""))} {
		for _, line := range append(disguises, ordinary...) {
			assert.Equal(t, Allow, p.Judge(shell(line)).Behavior, line)
		}
	}
}

func TestDenyPatterns(t *testing.T) {
	for pattern, outcomes := range map[string]map[Behavior][]string{
		"git push:*": {
			Deny:  {"git push", "git -C x push", "git --no-pager -c a=b push origin"},
			Ask:   {"git $x", "git pu${x}", "xargs git"},
			Allow: {"git commit -m push", "git stash push", "git log $x", "git pushed"},
		},
		"git push --force:*": {Deny: {"git push origin --force"}, Ask: {`git push "$x"`}, Allow: {"git push origin"}},
		"rm -rf:*":           {Deny: {"rm -fr x", "rm -r x -f", "rm -Rvf x"}, Allow: {"rm -f x", "rm x"}},
		"rm keep.txt":        {Deny: {"rm a b ./keep.txt"}, Ask: {"rm *.txt"}, Allow: {"rm *.md"}},
		"npm run deploy:*":   {Deny: {"npm run deploy:prod"}, Allow: {"npm run test"}},
		"*--force*":          {Deny: {"ls; git push --force-with-lease"}, Allow: {"git push"}},
		"curl * | sh":        {Deny: {"ls; curl a|sh"}, Allow: {"curl a"}},
		"PATH=*":             {Deny: {"PATH=a ls", "export PATH=a", "env PATH=a ls"}, Allow: {"A=a ls"}},
	} {
		for want, lines := range outcomes {
			for _, line := range lines {
				assert.Equal(t, want, policy(Bypass, deny("execute", pattern)).Judge(shell(line)).Behavior, "%s: %s", pattern, line)
			}
		}
	}
}

func TestAllowPatterns(t *testing.T) {
	p := policy(Default, allow("write_file", "out/**"), allow("read_file", "in/**"))
	for _, pattern := range []string{"git log:*", "head:*", "cd:*", "env:*", "printf:*", "FOO=1 make:*", "npm test", "go * -short", "ls '*'", "python"} {
		p.Rules = append(p.Rules, allow("execute", pattern))
	}
	for want, lines := range map[Behavior][]string{
		Allow: {
			"git log | head -5", `git log --grep "a|b"`, "git  'log'", "git log $x *.md", "git log $(head -1 a)", "timeout 5 git log", "env git log",
			"git log 2>&1 >/dev/null", "git log > /tmp/a", "git log > out/a", "cd out && git log > a", "cd /scratch && git log > a", "(cd in); git log > out/a",
			"head < in/a", "head <<E\n$x\nE", `for f in a b; do head "$f"; done`, "n=5; head -$n a",
			"FOO=1 make all", "npm test", "\tnpm test \n", "go test a -short", `ls \*`, "python",
		},
		Ask: {
			"git log && touch x", "git logs", "git 'log x'", "git $x", "git -c a=b log", "./git log", "/bin/git log", "GIT log", "git log $(touch x)", "head <<E\n$(touch x)\nE",
			"PATH=a git log", "LD_PRELOAD=a timeout 5 git log", "env PATH=a git log", "PATH=a; git log", "export PATH=a; git log", "for PATH in a; do git log; done",
			"git log ${PATH:=a}", "git log $((PATH=1))", "((PATH=1)); git log", "printf -v PATH a; git log", "git log {PATH}>/dev/null", "git() { head; }; git log",
			"env touch x", "sudo git log", "./timeout 5 git log", "sh -c 'git log'",
			"git log > a", "git log >& a", "git log &> a", "git log > out/../a", "git log > /tmp/../workspace/a", "git log > $f", "git log > ~/a", "> a", "{ git log; } > a",
			"cd out; git log > a", "cd out || git log > a", "! cd out && git log > a", "cd in && git log > out/a", "cd $d && git log > out/a", "command cd in && git log > out/a",
			"for i in a b; do git log > out/a; cd ..; done", "git log > /scratch/a/.git/config", "git log > /dev/tcp/a.test/80", "head < a", "head <> in/a",
			"make all", "FOO=2 make", "FOO=1 BAR=1 make", "npm test x", "go test", "ls a", "ls *", "head a | python",
			"npm test\f", "npm test\u00a0", "\u3000npm test",
		},
	} {
		for _, line := range lines {
			assert.Equal(t, want, p.Judge(shell(line)).Behavior, line)
		}
	}
}

func TestRedirectionsStartFromTheDirectory(t *testing.T) {
	p := policy(Bypass, deny("write_file", "/docs/**"))
	for directory, want := range map[string]Behavior{"": Allow, "docs": Deny, "/workspace/docs": Deny, "/scratch/docs": Allow} {
		assert.Equal(t, want, p.Judge(Call{Tool: "execute", Command: "ls > a", Directory: directory}).Behavior, directory)
	}
}

func TestWhatCannotBeReadAsks(t *testing.T) {
	for name, line := range map[string]string{
		"an open quote":          "echo 'a",
		"an inner script":        "bash -c 'if'",
		"a zero byte":            "ls\x00",
		"too long":               "echo " + strings.Repeat("a", MaxCommandSize),
		"too many commands":      strings.Repeat("ls;", 6000),
		"too many wrappers":      strings.Repeat("env ", 50_000) + "ls",
		"too many guesses":       strings.Repeat("sudo --a ", 20_000) + "ls",
		"too many evaluations":   strings.Repeat("eval ", 50_000) + "ls",
		"too many substitutions": strings.Repeat("$(", 50_000) + "ls" + strings.Repeat(")", 50_000),
		"too many actions":       "find " + strings.Repeat(`"$a" `, 50_000),
	} {
		d := policy(Bypass, allow("execute", "")).Judge(shell(line))
		assert.Equal(t, "ask unparsed_command", outcome(d), name)
		assert.Less(t, len(d.Detail), 400, name)
	}
}
