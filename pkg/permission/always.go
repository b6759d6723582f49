package permission

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxAlways is as many rules as a person will read on an approval card.
const maxAlways = 8

// Only these are offered as prefixes. Too many programs have an option that
// runs anything for a list of the unsafe ones ever to be complete.
var (
	safePrograms = set("basename cat cd cut date diff dirname du echo false grep head jq ls mkdir pwd stat tail touch tr true wc which")
	safeGit      = set("add blame branch checkout commit describe diff log ls-files merge restore rev-parse shortlog show stash status switch tag")
)

// always returns rules that would allow the call, if it can find any that do.
func (p Policy) always(r *request) []Rule {
	var consents, parts []Rule
	for _, t := range p.unconsented(r) {
		if r.script != nil {
			consents = append(consents, userRule(ClassNetwork, t.origin()))
		} else {
			consents = append(consents, userRule(r.Tool, t.origin()))
		}
	}
	var line Rule
	if r.script != nil {
		line = r.lineRule()
	}
	unmet, _ := p.unmet(r)
	for _, n := range slices.Concat(unmet, p.unshared(r)) {
		if rule := r.ruleFor(n, line); len(parts) <= maxAlways && !slices.Contains(parts, rule) && !slices.Contains(consents, rule) {
			parts = append(parts, rule)
		}
	}
	candidates := [][]Rule{parts}
	if r.script != nil {
		// Without a sandbox no prefix is safe: cat:* would read any file that the user can.
		if r.OnHost || slices.Contains(parts, line) {
			candidates = nil
		}
		candidates = append(candidates, []Rule{line})
	}
	for _, candidate := range candidates {
		rules := slices.Concat(candidate, consents)
		saved := p
		saved.Rules = slices.Concat(p.Rules, rules)
		if len(rules) <= maxAlways && every(rules, offerable) && saved.decide(r).Behavior == Allow {
			return rules
		}
	}
	return nil
}

func userRule(tool, pattern string) Rule {
	return Rule{Source: User, Tool: tool, Pattern: pattern, Behavior: Allow}
}

// offerable refuses a rule that quotes a secret, since rules are stored and shown as they are.
func offerable(r Rule) bool {
	return r.Validate() == nil && !strings.Contains(r.Tool, "*") && Redact(r.Pattern) == r.Pattern
}

// ruleFor returns the narrowest useful rule that meets a need. line is from [request.lineRule], which parses the whole line.
func (r *request) ruleFor(n need, line Rule) Rule {
	switch {
	case n.kind == needTarget && n.target.host == "":
		return Rule{}
	case n.kind == needTarget:
		return userRule(r.Tool, n.target.origin())
	case n.kind == needCommand:
		if pattern := patternFor(n.command); pattern != "" {
			return userRule(r.Tool, pattern)
		}
		return line
	case n.kind == needWhole && r.script != nil:
		return line
	case n.kind == needWhole:
		return userRule(r.Tool, "")
	}
	glob := globEscaper.Replace(n.path)
	if n.kind == needRead && r.readsFolders() {
		glob = path.Join(glob, "**")
	} else if strings.Contains(glob, "/") {
		glob = path.Join(path.Dir(glob), "**")
	}
	switch {
	case glob == "":
		return Rule{}
	case r.script != nil && n.kind == needRead:
		return userRule(readFile, glob)
	case r.script != nil:
		return userRule(writeFile, glob)
	case slices.Contains(fileTools, r.Tool):
		return userRule(r.Tool, glob)
	default:
		// On other tools, a bare notes.md would also be a host.
		return userRule(r.Tool, "./"+glob)
	}
}

// lineRule returns the rule for exactly this line, or an invalid one if the line would read as a wider pattern.
func (r *request) lineRule() Rule {
	line := r.line()
	pattern, simple := parseCommandPattern(line)
	wild := simple && (pattern.prefix || !every(slices.Concat(pattern.assignments, pattern.words), word.known))
	if line == "" || wild || namedArgument.MatchString(line) && (!strings.Contains(line, " ") || strings.HasPrefix(line, "command=")) {
		return Rule{}
	}
	return userRule(r.Tool, line)
}

// patternFor returns a safe prefix of the command, or else the command itself, or else "".
func patternFor(c command) string {
	words, suffix := c.words, ""
	switch {
	case len(words) == 0, c.takesProgramFromInput():
		return ""
	case safePrograms[words[0].text]:
		words, suffix = words[:1], ":*"
	case len(words) > 1 && words[0].text == "git" && safeGit[words[1].text]:
		words, suffix = words[:2], ":*"
	}
	var texts []string
	for i, w := range slices.Concat(c.assignments, words) {
		var name string
		value := w.text
		if i < len(c.assignments) {
			name, value, _ = strings.Cut(w.text, "=")
			name += "="
		}
		quoted, err := syntax.Quote(value, syntax.LangPOSIX)
		if err != nil || !w.known() || name == "command=" || name != "" && !namedArgument.MatchString(name) {
			return ""
		}
		texts = append(texts, name+quoted)
	}
	return strings.Join(texts, " ") + suffix
}
