package permission

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// places is the sorted, absolute folders in which the shell may be at some
// point, since a cd may fail or be skipped. A gap is one that is not known.
type places []string

const (
	maxPlaces     = 8
	maxPathLength = 4096
)

var anywhere = places{gap}

func (p places) or(other places) places {
	both := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p, other))))
	if len(both) > maxPlaces {
		return anywhere
	}
	return both
}

// enter resolves a path against each place.
func (p places) enter(name word) places {
	switch {
	case !name.known():
		return anywhere
	case path.IsAbs(name.text):
		p = places{"/"}
	}
	var next places
	for _, place := range p {
		if place == gap || len(place)+len(name.text) > maxPathLength {
			next = append(next, gap)
		} else {
			next = append(next, path.Join(place, name.text))
		}
	}
	return next.or(nil)
}

var (
	descriptor     = regexp.MustCompile(`^(\d+-?|-)$`)
	harmlessDevice = regexp.MustCompile(`^/dev/(null|stdin|stdout|stderr|fd/\d+)$`)
)

// redirect records a redirection. It is given the text on standard input so far, and returns what is there now.
func (s *script) redirect(r *syntax.Redirect, at places, input word) word {
	// {NAME}>file assigns to a variable.
	s.opaque = s.opaque || r.N != nil && !descriptor.MatchString(r.N.Value)
	name, text := readWord(r.Word, inCommand), anyWords
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		text = hereDocument(r)
	case syntax.WordHdoc:
		text = readWord(r.Word, inValue)
	case syntax.DplIn:
	case syntax.RdrIn:
		s.reads = append(s.reads, s.resolve(name, at)...)
	case syntax.RdrInOut:
		s.reads = append(s.reads, s.resolve(name, at)...)
		s.writes = append(s.writes, s.resolve(name, at)...)
	default:
		if r.Op != syntax.DplOut || !descriptor.MatchString(name.text) {
			s.writes = append(s.writes, s.resolve(name, at)...)
		}
		if r.N == nil {
			return input
		}
	}
	if r.N != nil && strings.Trim(r.N.Value, "0") != "" {
		return input
	}
	return text
}

func hereDocument(r *syntax.Redirect) word {
	if r.Hdoc == nil {
		return word{}
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return doubleQuoted(r.Hdoc.Parts, "")
	}
	return doubleQuoted(r.Hdoc.Parts, "$`\\")
}

// resolve returns the workspace paths that a redirection may open. One that
// can't be known here is judged when its change is written back.
func (s *script) resolve(name word, at places) []string {
	var paths []string
	for _, file := range at.enter(name) {
		if !s.spend(len(file)) {
			break
		}
		s.opensFiles = s.opensFiles || !harmlessDevice.MatchString(file)
		relative, inWorkspace := strings.CutPrefix(file, workspaceRoot+"/")
		temporary := strings.HasPrefix(file, "/scratch/") || strings.HasPrefix(file, "/tmp/")
		switch {
		case inWorkspace:
			paths = append(paths, relative)
		case harmlessDevice.MatchString(file), temporary && !protected(file):
		default:
			// Writing to a clone's .git/config, say, changes what an allowed git command runs.
			s.opaque = true
		}
	}
	return paths
}
