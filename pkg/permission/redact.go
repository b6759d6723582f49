package permission

import (
	"encoding/json"
	"regexp"
	"strings"
)

// Mask stands in the place of a credential.
const Mask = "***"

// These are regular expressions' parts. No token character means anything to a shell.
const (
	token      = `[\w.+/=%~@-]`
	secretName = `(?:token|secret|password|passwd|passphrase|credentials?|authorization|cookie|signature|(?:api|access|secret|private|account)[_-]?key)`
)

var (
	secretKey = regexp.MustCompile(`(?i)` + secretName + `$`)
	tokenRun  = regexp.MustCompile(`(?:` + token + `|[^\x00-\x7f])+`)
	// shellText is a value that does something, whatever its key calls it.
	shellText = regexp.MustCompile("\\$\\(|`|[;|&<>]\\s|\\s[;|&<>/-]")
	jsonToken = regexp.MustCompile(`("(?:[^"\\]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*|\}`)

	wellKnownKey = regexp.MustCompile(`\b((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|hf_|npm_|pypi-|AIza)[\w-]{20,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,})`)
	// Each of these has the secret as its last group.
	secretShapes = []*regexp.Regexp{
		wellKnownKey,
		regexp.MustCompile(`://[\w.%+~-]*:([\w.+=%~-]+)@`),
		regexp.MustCompile(`://([\w%+~-]{16,})(?::[\w*-]*)?@`),
		regexp.MustCompile(`(?i)https?://[^\s"'?]*\?(?:[^\s"']*&)?(?:key|sig|code|auth)=(` + token + `+)`),
		regexp.MustCompile(`(?i)\b(?:authorization\\?["']?: *\\?["']?(?:bearer|basic|token) +|cookie: *\w+=)(` + token + `{6,})`),
		regexp.MustCompile(`\bcurl [^\n;|&]*(?:-u|--user) +["']?[\w.@-]+:(` + token + `+)`),
	}
	assigned   = regexp.MustCompile(`(?i)(\w*` + secretName + `)(=\\?["']?|\\?["']? *[:=] *\\?["']|: *| +)(\w` + token + `*)`)
	bearer     = regexp.MustCompile(`(?i)\bbearer +(` + token + `+)`)
	variable   = regexp.MustCompile(`\$\{?(\w+)`)
	privateKey = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----[\w+/=\s]+`)
	keyLine    = regexp.MustCompile(`([A-Za-z0-9+/]{40,}=*|[A-Za-z0-9+/]+=+)`)
)

// Redact masks what looks like a credential in a call's arguments, for the
// approval card. Valid JSON stays valid. Whoever approves must see what a command
// does, so only runs of token characters are masked, and in doubt nothing is.
func Redact(arguments string) string {
	if !json.Valid([]byte(arguments)) {
		return redactText(arguments)
	}
	secret := false
	return jsonToken.ReplaceAllStringFunc(arguments, func(item string) string {
		var text string
		quoted := strings.TrimRight(item, ": \t\r\n")
		switch {
		case item == "}":
			secret = false
			return item
		case json.Unmarshal([]byte(quoted), &text) != nil && secret:
			return `"` + Mask + `"`
		}
		masked := redactText(text)
		if quoted != item {
			secret = secretKey.MatchString(text)
		} else if secret && !shellText.MatchString(text) {
			masked = tokenRun.ReplaceAllString(text, Mask)
		}
		if masked == text {
			return item
		}
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(masked) // A string always encodes.
		return strings.TrimSuffix(encoded.String(), "\n") + item[len(quoted):]
	})
}

func redactText(text string) string {
	text = privateKey.ReplaceAllStringFunc(text, func(block string) string { return keyLine.ReplaceAllString(block, Mask) })
	for _, shape := range secretShapes {
		text = maskLastGroup(text, shape, func([]string) bool { return true })
	}
	text = maskLastGroup(text, bearer, func(groups []string) bool { return random(groups[1]) })
	used := map[string]bool{}
	for _, groups := range variable.FindAllStringSubmatch(text, -1) {
		used[groups[1]] = true
	}
	return maskLastGroup(text, assigned, func(groups []string) bool {
		name, between, value := groups[1], groups[2], groups[3]
		// After a space, or in a variable that the line goes on to use, it may be a program, a file or a host.
		return random(value) || !used[name] && !strings.HasSuffix(between, " ")
	})
}

// random reports whether a value looks more like a secret than like a name.
func random(value string) bool {
	return len(value) >= 7 && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value, "./") && value[0] != '-' &&
		!interpreter.MatchString(value)
}

func maskLastGroup(text string, pattern *regexp.Regexp, secret func(groups []string) bool) string {
	var masked strings.Builder
	done := 0
	for _, bounds := range pattern.FindAllStringSubmatchIndex(text, -1) {
		var groups []string
		for i := 0; i < len(bounds); i += 2 {
			groups = append(groups, text[bounds[i]:bounds[i+1]])
		}
		if secret(groups) {
			masked.WriteString(text[done:bounds[len(bounds)-2]] + Mask)
			done = bounds[len(bounds)-1]
		}
	}
	return masked.String() + text[done:]
}
