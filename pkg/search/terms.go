package search

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxWordSize is how many bytes of a word count. Longer ones are digests and encoded data.
const maxWordSize = 64

// maxRemembered bounds an analyzer's memory.
const maxRemembered = 50_000

// analyzer turns text into terms. It remembers words, since stemming one costs far more than finding it.
type analyzer struct {
	known map[string][]string
}

var analyzers = sync.Pool{New: func() any { return &analyzer{known: map[string][]string{}} }}

// split reports each word of a line, by Unicode's boundaries, and each run of [unspaced] characters.
func split(line string, word, run func(string)) {
	for rest := norm.NFKC.String(line); rest != ""; {
		end := strings.IndexFunc(rest, unspaced)
		if end < 0 {
			end = len(rest)
		}
		for segments := words.FromString(rest[:end]); segments.Next(); {
			if strings.ContainsFunc(segments.Value(), inWord) {
				word(segments.Value())
			}
		}
		var characters string
		if characters, rest = cutRun(rest[end:]); characters != "" {
			run(characters)
		}
	}
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// terms reports every term of a line, as often as it occurs.
func (a *analyzer) terms(line string, term func(string)) {
	split(line, func(word string) {
		for _, stem := range a.stems(word) {
			term(stem)
		}
	}, func(run string) {
		for _, token := range segment(run) {
			term(string(token.Term))
		}
	})
}

func (a *analyzer) stems(word string) []string {
	stems, ok := a.known[word]
	if ok {
		return stems
	}
	for _, part := range parts(word) {
		stems = append(stems, stem(part))
	}
	if len(a.known) == maxRemembered {
		clear(a.known)
	}
	if len(word) <= maxWordSize {
		a.known[strings.Clone(word)] = stems
	}
	return stems
}

var (
	contraction = regexp.MustCompile(`(?:n['’]t|['’](?:s|m|d|ll|re|ve))$`)
	accented    = regexp.MustCompile(`([a-z])\p{Mn}+`)
)

// parts drops letter case and accents, and takes apart what Unicode counts as
// one word but people search for in pieces: user_id, example.com, 4417,250 in a CSV.
func parts(word string) []string {
	if word = strings.ToLower(word); strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		word = norm.NFC.String(accented.ReplaceAllString(norm.NFD.String(cases.Fold().String(word)), "$1"))
	}
	if strings.ContainsAny(word, "'’") {
		word = contraction.ReplaceAllString(word, "")
	}
	return strings.FieldsFunc(word, func(r rune) bool { return !inWord(r) })
}

// stem returns a string of its own, so that a term never keeps a whole file in memory.
func stem(word string) string {
	if base, ok := irregular()[word]; ok {
		word = base
	}
	env := snowballstem.NewEnv(strings.ToValidUTF8(word[:min(len(word), maxWordSize)], ""))
	english.Stem(env)
	return strings.Clone(env.Current())
}

// irregularForms has a line for each English word whose forms no rule finds: the word, and then those forms.
//
//go:embed irregular.txt
var irregularForms string

var irregular = sync.OnceValue(func() map[string]string {
	bases := map[string]string{}
	for line := range strings.Lines(irregularForms) {
		forms := strings.Fields(line)
		for _, form := range forms[1:] {
			bases[form] = forms[0]
		}
	}
	return bases
})
