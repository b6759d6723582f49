package permission

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The limits on a shell line. One that passes them counts as not understood.
const (
	// MaxCommandSize is in bytes, here-documents included.
	MaxCommandSize = 256 << 10
	maxParts       = 5000
	// maxWrapping is how deep wrappers and scripts in strings may go.
	maxWrapping = 16
	// maxWork is how many bytes are read in all, since each wrapper has its arguments read again.
	maxWork = 4 * MaxCommandSize
)

// script is what a shell line would do, as far as reading it can tell.
type script struct {
	commands []command
	// reads and writes are the workspace paths of redirections.
	reads, writes []string
	// opaque says that it also does something which no pattern for one command
	// can vouch for, such as defining a function or writing to a computed path.
	opaque bool
	// opensFiles says that it has a redirection to or from a file, wherever that is.
	opensFiles bool
	// unparsed says that some of it could not be read. The rest is still listed.
	unparsed bool

	work, depth int
}

// command is one simple command.
type command struct {
	assignments, words []word
	// incidental marks one that deny and ask rules see but that needs no
	// allowance: a wrapper that adds nothing, or a guess at what a wrapper runs.
	incidental bool
}

func (c command) String() string {
	return strings.NewReplacer(separator, " ", gap, "…").Replace(join(slices.Concat(c.assignments, c.words)))
}

func readScript(line, directory string) *script {
	s := &script{}
	if len(line) > MaxCommandSize || strings.ContainsAny(line, gap+separator) {
		s.unparsed = true
		return s
	}
	s.source(line, syntax.LangBash, places{workspaceRoot}.enter(word{text: directory}))
	return s
}

// source reads shell text, which may have gaps.
func (s *script) source(text string, language syntax.LangVariant, at places) {
	if !s.spend(len(text)) {
		return
	}
	// A gap may hold more commands, and the parser takes a carriage return for a space where Bash does not.
	unsure := strings.ContainsAny(text, gap+"\r")
	text = strings.ReplaceAll(text, gap, "${_}")
	statements, whole := parse(text, language)
	if !whole && language == syntax.LangPOSIX {
		// Some systems' sh is Bash, and the others make something else of this text.
		statements, whole = parse(text, syntax.LangBash)
		unsure = true
	}
	if unsure {
		s.anything()
	}
	s.unparsed = s.unparsed || !whole
	for _, statement := range statements {
		_, at = s.statement(statement, at)
	}
}

// spend reports whether there is budget left for that many bytes.
func (s *script) spend(size int) bool {
	s.work += size
	within := s.work <= maxWork && s.depth <= maxWrapping && len(s.commands)+len(s.reads)+len(s.writes) < maxParts
	s.unparsed = s.unparsed || !within
	return within
}

// anything records a command of which nothing is known.
func (s *script) anything() {
	if s.spend(1) {
		s.commands = append(s.commands, command{words: []word{anyWords}})
	}
}

// statement returns where the shell may be if the statement succeeds, and where it may be in any case.
func (s *script) statement(statement *syntax.Stmt, at places) (success, always places) {
	input := anyWords
	for _, redirection := range statement.Redirs {
		s.inspect(redirection, at, false)
		input = s.redirect(redirection, at, input)
	}
	success, always = s.compound(statement.Cmd, at, input)
	switch {
	case statement.Background:
		return at, at
	case statement.Negated:
		return always, always
	default:
		return success, always
	}
}

func (s *script) compound(node syntax.Command, at places, input word) (success, always places) {
	switch node := node.(type) {
	case nil:
		return at, at
	case *syntax.CallExpr:
		s.inspect(node, at, false)
		success = s.run(simpleCommand(node, inCommand), at, input)
		return success, at.or(success)
	case *syntax.BinaryCmd:
		success, always = s.statement(node.X, at)
		switch node.Op {
		case syntax.AndStmt:
			success, later := s.statement(node.Y, success)
			return success, always.or(later)
		case syntax.OrStmt:
			_, later := s.statement(node.Y, always)
			return always.or(later), always.or(later)
		default:
			s.statement(node.Y, at)
			return at, at
		}
	case *syntax.Subshell:
		s.inspect(node, at, false)
		return at, at
	case *syntax.DeclClause:
		declaration := command{words: []word{{text: node.Variant.Value}}}
		for _, assignment := range node.Args {
			declaration.words = append(declaration.words, readAssignment(assignment, inValue))
		}
		s.run(declaration, at, input)
	}
	always = s.inspect(node, at, false)
	switch node.(type) {
	case *syntax.ForClause, *syntax.WhileClause:
		// The next round would start somewhere else.
		s.opaque = s.opaque || !slices.Equal(always, at)
	}
	return always, always
}

var (
	// privateName is a variable that by custom no program reads.
	privateName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	// subscriptedCommand is text that Bash runs if it is ever taken as a number or a variable's name.
	subscriptedCommand = regexp.MustCompile("\\w\\[[^\\]\n]*(\\$\\(|`)")
)

// inspect finds the statements and expansions within a node, and returns where the shell may be after them.
// Within an expansion, evaluated is true: there Bash may run what the parser takes for quoted text.
func (s *script) inspect(root syntax.Node, at places, evaluated bool) places {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			_, at = s.statement(node, at)
			return false
		case *syntax.CmdSubst, *syntax.ProcSubst:
			if node != root {
				s.inspect(node, at, false)
				return false
			}
		case *syntax.ParamExp, *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
			if node != root {
				s.expansion(node)
				s.inspect(node, at, true)
				return false
			}
		}
		s.construct(node, evaluated)
		return true
	})
	return at
}

func (s *script) expansion(node syntax.Node) {
	parameter, ok := node.(*syntax.ParamExp)
	s.opaque = s.opaque || !ok || !plainParameter(parameter)
	if ok && parameter.Exp != nil && parameter.Exp.Op == syntax.OtherParamOps && readWord(parameter.Exp.Word, inValue).text == "P" {
		s.anything()
	}
}

// construct notes the syntax that has effects without being a command.
func (s *script) construct(node syntax.Node, evaluated bool) {
	substitutes := func(text string) bool { return strings.Contains(text, "$(") || strings.Contains(text, "`") }
	switch node := node.(type) {
	case *syntax.FuncDecl, *syntax.CoprocClause, *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause, *syntax.ArrayExpr:
		s.opaque = true
	case *syntax.WordIter:
		s.opaque = s.opaque || !privateName.MatchString(node.Name.Value)
	case *syntax.Assign:
		s.opaque = s.opaque || node.Index != nil
		if subscriptedCommand.MatchString(readWord(node.Value, inValue).text) {
			s.anything()
		}
	case *syntax.ExtGlob:
		if substitutes(node.Pattern.Value) || strings.Contains(node.Pattern.Value, "<(") || strings.Contains(node.Pattern.Value, ">(") {
			s.anything()
		}
	case *syntax.SglQuoted:
		if evaluated && substitutes(node.Value) || subscriptedCommand.MatchString(node.Value) {
			s.anything()
		}
	}
}

func simpleCommand(call *syntax.CallExpr, where position) command {
	var c command
	for _, assignment := range call.Assigns {
		c.assignments = append(c.assignments, readAssignment(assignment, max(where, inValue)))
	}
	for _, argument := range call.Args {
		c.words = append(c.words, readWord(argument, where))
	}
	return c
}

func readAssignment(assignment *syntax.Assign, where position) word {
	value := readWord(assignment.Value, where).text
	switch {
	case assignment.Name == nil:
		return word{text: value}
	case assignment.Naked:
		return word{text: assignment.Name.Value}
	case assignment.Append, assignment.Array != nil:
		return word{text: assignment.Name.Value + "=" + gap + value}
	default:
		return word{text: assignment.Name.Value + "=" + value}
	}
}
