package permission

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Nesting costs stack, in the parser and in all that walks its tree. The parser's own bound can't be set, and allows over 100 MiB.
const (
	// maxLevels is for the tree, in which each && or | takes two and each $( four.
	maxLevels = 2000
	// maxFrames is for the parser, which has to be stopped before there is a tree.
	maxFrames = 10_000
)

// parse returns the statements before the first error, which Bash would still run. One that is nested too deep is an error.
func parse(text string, language syntax.LangVariant) (statements []*syntax.Stmt, whole bool) {
	parser := syntax.NewParser(syntax.Variant(language))
	file, err := parser.Parse(shallowReader{strings.NewReader(text)}, "")
	if whole = err == nil; whole {
		statements = file.Stmts
	} else {
		for statement, err := range parser.StmtsSeq(shallowReader{strings.NewReader(text)}) {
			if err != nil {
				break
			}
			statements = append(statements, statement)
		}
	}
	if i := slices.IndexFunc(statements, tooDeep); i >= 0 {
		return statements[:i], false
	}
	return statements, whole
}

// shallowReader fails when it is called from deep in a stack. The parser reads a KiB at a time, so it gets little further.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("nested too deep")
	}
	return r.Reader.Read(p)
}

func tooDeep(statement *syntax.Stmt) (found bool) {
	level := 0
	syntax.Walk(statement, func(node syntax.Node) bool {
		if node == nil { // The walk is leaving one.
			level--
			return true
		}
		level++
		found = found || level > maxLevels
		return !found
	})
	return found
}
