package chat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/services/terminal/internal/screen"
)

var (
	cardMargin = screen.Margin{First: "┃ ", Rest: "┃ ", Style: screen.Yellow}
	// quoteMargin sets the model's words off from the card's own, and a wrapped row from a new line, which a shell would tell apart.
	quoteMargin = screen.Margin{First: "┃ │ ", Rest: "┃ ↪ ", Style: screen.Yellow}
)

var grounds = map[string]string{
	"mode":             "No rule allows this, so the mode asks first.",
	"rule":             "A rule asks first.",
	"may_match_rule":   "A rule may apply, which can't be told before it runs.",
	"protected_path":   "This is a protected file, which always needs approval.",
	"may_repeat":       "This may have had its effect already, before an interruption, a restore or an edit of the conversation.",
	"unparsed_command": "Warren can't tell what this command would run.",
	"consent":          "This sends data out of Warren, which needs your consent.",
	"shares":           "Other people could read what this writes, so it needs your consent.",
}

func isPlan(approval *warrenv1.Approval) bool { return approval.GetTool() == "plan_exit" }

// callCard shows all that an approval would allow, and leaves nothing out.
func callCard(approval *warrenv1.Approval) []screen.Block {
	card := []screen.Block{heading(approval, fmt.Sprintf("wants to call %s (%s risk)", approval.GetTool(), approval.GetRisk()))}
	if ground := grounds[approval.GetAsked().GetReason()]; ground != "" {
		card = append(card, label(ground))
	}
	card = append(card, arguments(approval)...)
	if patch := approval.GetPatch(); patch != "" {
		card = append(card, quote("Changes", strings.TrimSuffix(patch, "\n"), map[byte]screen.Style{'+': screen.Green, '-': screen.Red})...)
	}
	if hosts := approval.GetDestinations(); len(hosts) > 0 {
		card = append(card, quote("Sends data to, with any credentials that are granted for them", strings.Join(hosts, "\n"), nil)...)
	}
	var rules []string
	for _, rule := range approval.GetAlways() {
		rules = append(rules, strings.TrimSpace(rule.GetTool()+" "+rule.GetPattern()))
	}
	if len(rules) > 0 {
		card = append(card, quote("Always would allow, for you with this agent", strings.Join(rules, "\n"), nil)...)
	}
	if command := approval.GetTarget(); approval.GetTool() == "execute" && strings.Contains(command, "\n") {
		card = append(card, warning(fmt.Sprintf("The command has %d lines, and all of them will run.", strings.Count(command, "\n")+1)))
	}
	// The server marks what it has cut.
	if strings.HasSuffix(approval.GetArguments(), "…") || strings.HasSuffix(approval.GetPatch(), "…") {
		card = append(card, warning("This is too long to show whole. Allowing it also allows the part that you can't see."))
	}
	return card
}

// commandCard adds where a command would run. personal is the outcome of asking whether the server is `warren local`.
func commandCard(approval *warrenv1.Approval, personal error) []screen.Block {
	switch status := client.Status(personal); {
	case personal == nil:
		return append(callCard(approval), warning("It runs on this computer, as you, with no sandbox."))
	case status == http.StatusNotFound, status == http.StatusForbidden:
		return callCard(approval)
	}
	return append(callCard(approval), warning("Warren did not say whether it runs in a sandbox: "+screen.OneLine(personal.Error())))
}

// arguments gives each its own quotation, except that a diff stands for those of an edit.
func arguments(approval *warrenv1.Approval) (blocks []screen.Block) {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(approval.GetArguments()), &fields) != nil {
		return slices.Concat(quote("Target", approval.GetTarget(), nil), quote("Arguments", approval.GetArguments(), nil))
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if approval.GetPatch() != "" && slices.Contains([]string{"content", "old_string", "new_string"}, name) {
			continue
		}
		var value string
		if !bytes.HasPrefix(fields[name], []byte(`"`)) || json.Unmarshal(fields[name], &value) != nil {
			value = string(fields[name])
		}
		blocks = append(blocks, quote(fmt.Sprintf("Argument %q", name), value, nil)...)
	}
	return blocks
}

func planCard(approval *warrenv1.Approval, plan string, err error) []screen.Block {
	card := append([]screen.Block{heading(approval, "has a plan for you to approve")}, arguments(approval)...)
	switch {
	case client.Status(err) == http.StatusNotFound:
		return append(card, warning("It has written no plan. Approving lets it start making changes all the same."))
	case err != nil:
		return append(card, warning("The plan can't be read: "+screen.OneLine(err.Error())))
	}
	return append(card, label(approval.GetTarget()+":"), screen.Block{Margin: screen.Margin{First: "┃ │ ", Rest: "┃ │ ", Style: screen.Yellow}, Text: trimEnd(plan)})
}

func heading(approval *warrenv1.Approval, what string) screen.Block {
	who := "The agent"
	if approval.GetSubagent() != "" {
		who = fmt.Sprintf("The subagent %q", approval.GetSubagent())
	}
	return screen.Block{Margin: screen.Margin{First: "┏ ", Rest: "┃ ", Style: screen.Yellow}, Style: screen.Bold, Text: screen.OneLine(who + " " + what)}
}

func label(text string) screen.Block {
	return screen.Block{Margin: cardMargin, Text: screen.OneLine(text)}
}

func warning(text string) screen.Block {
	return screen.Block{Margin: cardMargin, Style: screen.Yellow, Text: text}
}

// quote styles each line by its first byte.
func quote(title, text string, styles map[byte]screen.Style) []screen.Block {
	blocks := []screen.Block{label(title + ":")}
	for line := range strings.SplitSeq(text, "\n") {
		blocks = append(blocks, screen.Block{Margin: quoteMargin, Style: styles[cmp.Or(line, " ")[0]], Text: line, Exact: true})
	}
	return blocks
}
