package mcpconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/toolfile"
)

const (
	maxEntrySize  = 64 << 10
	maxNameLength = 100
	maxSeconds    = 30 * 60
)

var transports = map[string]Transport{
	"": Either, "remote": Either, "url": Either, "http": HTTP, "streamablehttp": HTTP, "sse": SSE, "stdio": Stdio, "local": Stdio,
}

// written is an entry in any dialect. Names match in any letter case.
type written struct {
	Type, Transport             string
	URL, ServerURL, BaseURL     string
	HTTPURL                     string
	Headers, QueryParams        map[string]scalar
	Command                     any
	Args                        []scalar
	Env, Environment            map[string]scalar
	Hosts                       []string
	EnableTools, IncludeTools   []string
	DisabledTools, ExcludeTools []string
	Disabled                    bool
	Enabled                     *bool
	Timeout                     scalar
	InitializationTimeout       scalar
	OAuth                       json.RawMessage
}

// scalar is text, or a number or a truth value that someone left unquoted.
type scalar string

func (s *scalar) UnmarshalJSON(raw []byte) error {
	if strings.ContainsAny(string(raw[:1]), "tf-0123456789") {
		*s = scalar(raw)
		return nil
	}
	return json.Unmarshal(raw, (*string)(s))
}

// Entry is a server, or else a name and what is wrong with it.
type Entry struct {
	Server
	Problem error
}

// Entries reads the servers of a tools.json.
func Entries(entries []toolfile.Entry) []Entry {
	servers := make([]Entry, len(entries))
	for i, entry := range entries {
		if i >= MaxServers {
			servers[i] = Entry{Server: Server{Name: entry.Name}, Problem: invalid("an agent may have at most %d servers", MaxServers)}
		} else {
			servers[i].Server, servers[i].Problem = Parse(entry.Name, entry.Value)
		}
	}
	return servers
}

// Find returns the server of a name in a tools.json, or why there is none to use.
func Find(file toolfile.File, name string) (Server, error) {
	for _, entry := range Entries(file.Servers) {
		if entry.Name == name {
			return entry.Server, entry.Problem
		}
	}
	return Server{}, fault.Missing("server")
}

// Parse reads one entry, and ignores keys that it doesn't know. Its errors quote no value, and come with the name.
func Parse(name string, value json.RawMessage) (Server, error) {
	server := Server{Name: name}
	if err := cmp.Or(fault.CheckLine("the name", name, 1, maxNameLength), server.read(value)); err != nil {
		return Server{Name: name}, err
	}
	return server, nil
}

func (s *Server) read(value json.RawMessage) (err error) {
	var w written
	if len(value) > maxEntrySize {
		return invalid("the entry has more than %d KiB", maxEntrySize>>10)
	}
	if err := json.Unmarshal(value, &w); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return invalid("%s can't be or have a JSON %s", strings.ToLower(wrong.Field), wrong.Value)
		}
		return invalid("the entry must be an object with a url or a command")
	}
	var known bool
	if s.Transport, known = transports[strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(cmp.Or(w.Transport, w.Type)))]; !known {
		return invalid("the transport must be http, sse or stdio")
	}
	s.EnableTools, s.Disabled = slices.Concat(w.EnableTools, w.IncludeTools), w.Disabled || w.Enabled != nil && !*w.Enabled
	s.DisabledTools = slices.Concat(w.DisabledTools, w.ExcludeTools)
	if s.Timeout, err = seconds("timeout", w.Timeout); err != nil {
		return err
	}
	if s.StartTimeout, err = seconds("initializationTimeout", w.InitializationTimeout); err != nil {
		return err
	}
	address := strings.TrimSpace(cmp.Or(w.URL, w.ServerURL, w.BaseURL, w.HTTPURL))
	if s.Transport == Stdio || s.Transport == Either && address == "" {
		return s.readProgram(w)
	}
	return s.readRemote(w, address)
}

func (s *Server) readProgram(w written) (err error) {
	var words []string
	switch command := w.Command.(type) {
	case string:
		words = []string{strings.TrimSpace(command)}
		if len(w.Args) == 0 {
			words, err = wordsOf(command) // Some programs take a whole line.
		}
	case []any:
		for _, word := range command {
			text, ok := word.(string)
			if !ok {
				return invalid("command must be text, or a list of words")
			}
			words = append(words, text)
		}
	}
	if err != nil {
		return err
	}
	if len(words) == 0 || words[0] == "" {
		return invalid("the entry needs a url or a command")
	}
	for _, arg := range w.Args {
		words = append(words, string(arg))
	}
	if words, err = withoutCmd(words); err != nil {
		return err
	}
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "${workspaceFolder}", ".")
	}
	if err := checkProgram(words); err != nil {
		return err
	}
	s.Transport, s.Command, s.Args, s.Env = Stdio, words[0], append([]string(nil), words[1:]...), texts(w.Env, w.Environment)
	for _, host := range w.Hosts {
		origin, err := egress.Origin(host)
		if err != nil || strings.Contains(host, "$") {
			return invalid("each of hosts must be written out, such as api.github.com or http://wiki.internal:8080")
		}
		s.Hosts = append(s.Hosts, origin)
	}
	slices.Sort(s.Hosts)
	s.Hosts = slices.Compact(s.Hosts)
	return nil
}

// withoutCmd drops the shell through which configs from Windows start a program. That takes words, or one whole line.
func withoutCmd(words []string) (_ []string, err error) {
	for len(words) > 2 && strings.TrimSuffix(strings.ToLower(words[0]), ".exe") == "cmd" && strings.EqualFold(words[1], "/c") {
		if words = words[2:]; len(words) == 1 {
			words, err = wordsOf(words[0])
		}
	}
	return words, err
}

// checkProgram refuses words that would be read as others once they are saved, since a command without args is a whole line.
func checkProgram(words []string) error {
	if len(words) == 0 || words[0] == "" || words[0] != strings.TrimSpace(words[0]) {
		return invalid("the command needs a program, with no space around its name")
	}
	if len(words) > 1 {
		return nil
	}
	if again, err := wordsOf(words[0]); err != nil || !slices.Equal(again, words) {
		return invalid(`the command could be one program or a whole line; put its arguments in args, or write a path with spaces as ["env", "the path"]`)
	}
	return nil
}

// wordsOf takes the quotes off a line's words, and expands nothing: a few braces can stand for millions of words.
func wordsOf(line string) (words []string, _ error) {
	// One with a variable or a backslash would not survive a shell's reading.
	if strings.ContainsAny(line, `$\~`) {
		return plainWords(line)
	}
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(line)) {
		var text string
		if err == nil {
			text, err = expand.Literal(&expand.Config{}, word)
		}
		if err != nil {
			return plainWords(line)
		}
		words = append(words, text)
	}
	return words, nil
}

// plainWords cuts a line at its spaces, which would be wrong within quotes.
func plainWords(line string) ([]string, error) {
	words := strings.Fields(line)
	// In a lone path, as in /home/o'brien/server, a quote is only a character.
	if quote := strings.IndexAny(strings.TrimSpace(line), `"'`); quote == 0 || quote > 0 && len(words) > 1 {
		return nil, invalid("the quotes in the command can't be read safely; give the program as command, and each argument in args")
	}
	return words, nil
}

func (s *Server) readRemote(w written, address string) error {
	// The host decides which secrets open, so no secret can decide the host.
	if _, authority, _ := splitURL(address); strings.HasPrefix(address, "${") || strings.Contains(authority, "${") {
		first := true
		address = toolfile.Expand(address, func(v toolfile.Variable) string {
			if defaulted := first && v.Optional; defaulted {
				first = false
				return v.Default
			}
			return "${" + v.Name + "}"
		})
	}
	s.URL, s.Headers, s.Query = address, texts(w.Headers), texts(w.QueryParams)
	switch _, authority, _ := splitURL(address); {
	case strings.HasPrefix(address, "${") || strings.Contains(authority, "${"):
		return invalid("the url's host must be written out, not a variable")
	case authority == "" || s.Host() == "":
		return invalid("url must start with https:// or http:// and a host name")
	}
	for name, value := range s.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return invalid("a header needs a name without spaces or a colon, and a value of one line")
		}
	}
	if strings.HasPrefix(string(w.OAuth), "{") && json.Unmarshal(w.OAuth, &s.OAuth) != nil {
		return invalid("oauth takes clientId and clientSecret as text, and scopes as a list")
	}
	// Signing in sends it through the user's browser, which would show them a secret.
	if toolfile.HasVariable(s.OAuth.ClientID) {
		return invalid("oauth.clientId must be written out, not a variable; only clientSecret is secret")
	}
	return nil
}

var isoDuration = regexp.MustCompile(`^pt([\d.hms]+)$`)

// seconds reads 30, "30s" and "PT30S". A number too large to be seconds is the milliseconds that other programs write.
func seconds(field string, value scalar) (float64, error) {
	text := strings.ToLower(strings.TrimSpace(string(value)))
	number, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil {
		var duration time.Duration
		duration, err = time.ParseDuration(isoDuration.ReplaceAllString(text, "$1"))
		number = duration.Seconds()
	} else if number >= 5000 {
		number /= 1000
	}
	if err != nil || !(number >= 0) {
		return 0, invalid(`%s must be seconds, such as 30 or "PT30S"`, field)
	}
	return min(number, maxSeconds), nil
}

func texts(sources ...map[string]scalar) (all map[string]string) {
	for _, source := range sources {
		for name, value := range source {
			if all == nil {
				all = map[string]string{}
			}
			if !strings.HasPrefix(name, "//") {
				// Web pages put a no-break space after "Bearer".
				all[strings.TrimSpace(name)] = strings.TrimSpace(strings.ReplaceAll(string(value), "\u00a0", " "))
			}
		}
	}
	return all
}

// rewrite returns a changed copy. It goes by name, so that whatever change collects has one order.
func rewrite(values map[string]string, change func(name, value string) string) map[string]string {
	changed := maps.Clone(values)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		changed[name] = change(name, values[name])
	}
	return changed
}

func invalid(format string, args ...any) error {
	return fault.New(fault.Invalid, "invalid_server", format, args...)
}
