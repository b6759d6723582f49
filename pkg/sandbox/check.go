package sandbox

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"warren/pkg/fault"
)

const maxNameLength = 1024

// Check returns an Invalid fault for a command that can't be run.
func (c Command) Check() error {
	for _, name := range []string{c.Key, c.View, c.OperationID} {
		if name == "" || len(name) > maxNameLength {
			return invalid("a command needs a key, a view and an operation id of up to %d bytes each", maxNameLength)
		}
	}
	switch folder := c.Folder(); {
	case (c.Line == "") == (c.Job == ""):
		return invalid("give either a command or a job")
	case c.Stop && c.Job == "":
		return invalid("say which job to stop")
	case len(c.Line) > MaxLineLength:
		return invalid("the command has %d bytes, and the limit is %d; write it to a file and run that", len(c.Line), MaxLineLength)
	case len(c.Directory) > maxNameLength || len(c.Job) > maxNameLength:
		return invalid("a directory or a job has at most %d bytes", maxNameLength)
	case !isText(c.Line) || !isText(c.Directory) || !isText(c.Job):
		return invalid("a command must be UTF-8, with no zero byte")
	case !strings.HasPrefix(folder+"/", WorkspaceFolder+"/") && !strings.HasPrefix(folder+"/", ScratchFolder+"/"):
		return invalid("the directory %q is in neither %s nor %s", c.Directory, WorkspaceFolder, ScratchFolder)
	case c.Timeout < 0:
		return invalid("the timeout is negative")
	}
	return cmp.Or(checkNames(c.Environment), checkRoutes(c.Routes))
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func checkNames(variables map[string]string) error {
	for name := range variables {
		if !variableName.MatchString(name) {
			return invalid("%.100q is not the name of a variable, which has letters, digits and underscores", name)
		}
	}
	return nil
}

func checkRoutes(routes []Route) error {
	if len(routes) > MaxRoutes {
		return invalid("the command has %d routes, and the limit is %d", len(routes), MaxRoutes)
	}
	for _, route := range routes {
		if _, err := ParseOrigin(route.Origin); err != nil {
			return invalid("the route %q: %v", route.Origin, err)
		}
		if route.Header+route.Value != "" && (!httpguts.ValidHeaderFieldName(route.Header) || !httpguts.ValidHeaderFieldValue(route.Value) || !isText(route.Value)) {
			return invalid("the credential for %s can't be sent as a header", route.Origin)
		}
	}
	return nil
}

// Folder is where the command starts, as an absolute path.
func (c Command) Folder() string {
	if path.IsAbs(c.Directory) {
		return path.Clean(c.Directory)
	}
	return path.Join(WorkspaceFolder, c.Directory)
}

func isText(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

func invalid(format string, args ...any) error {
	return fault.New(fault.Invalid, "invalid_command", format, args...)
}
