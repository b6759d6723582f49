package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"

	"warren/pkg/fault"
)

// MaxQueryLength is in characters.
const MaxQueryLength = 500

// functionWords hold an English sentence together, and say nothing of what it is about.
var functionWords = strings.Fields(`a about after all also am an and any are as at be because been before being
	both but by can could did do does doing during each for from had has have having he her hers him his how i if
	in into is it its me might more most my of on or other our out over she should so some such than that the
	their them then there these they this those through to too under up us very was we were what when where which
	while who whom whose why with would you your`)

// Query is the terms to look for. A line need not have them all.
type Query struct {
	// Text is as it was given.
	Text  string
	terms []string
}

// ParseQuery reads plain words: there are no operators. Function words count
// only if they are in capitals, like IT and WHO, or if there are no others.
func ParseQuery(text string) (Query, error) {
	if err := fault.CheckText("the query", strings.TrimSpace(text), 1, MaxQueryLength); err != nil {
		return Query{}, err
	}
	var terms, weak []string
	split(text, func(word string) {
		acronym := len(word) > 1 && word == strings.ToUpper(word)
		for _, part := range parts(word) {
			if !acronym && slices.Contains(functionWords, part) {
				weak = append(weak, stem(part))
			} else {
				terms = append(terms, stem(part))
			}
		}
	}, func(run string) {
		terms = append(terms, termsOfRun(run)...)
	})
	if len(terms) == 0 {
		terms = weak
	}
	slices.Sort(terms)
	return Query{Text: text, terms: slices.Compact(terms)}, nil
}

// termsOfRun takes two characters for one word. In a longer run, any Han character may be a word by itself.
func termsOfRun(run string) (terms []string) {
	length := utf8.RuneCountInString(run)
	for _, token := range segment(run) {
		first, _ := utf8.DecodeRune(token.Term)
		if token.Type == analysis.Double || length == 1 || length > 2 && unicode.Is(unicode.Han, first) {
			terms = append(terms, string(token.Term))
		}
	}
	return terms
}

// AllIn reports whether a text has every term of the query.
func (q Query) AllIn(text string) bool {
	a := analyzers.Get().(*analyzer)
	defer analyzers.Put(a)
	return q.countIn(a, text) == len(q.terms)
}

// countIn returns how many of the query's terms a text has.
func (q Query) countIn(a *analyzer, text string) int {
	found := map[string]bool{}
	a.terms(text, func(term string) {
		if _, wanted := slices.BinarySearch(q.terms, term); wanted {
			found[term] = true
		}
	})
	return len(found)
}

// MaxExcerpt is how many bytes of a line are shown.
const MaxExcerpt = 600

// Excerpt returns a line as valid UTF-8, or of a long one the part that has the most of the query.
func (q Query) Excerpt(line string) string {
	line = strings.ToValidUTF8(strings.TrimSpace(line), "\uFFFD")
	if len(line) <= MaxExcerpt {
		return line
	}
	a := analyzers.Get().(*analyzer)
	defer analyzers.Put(a)
	best, most := "", -1
	for from, to := 0, 0; to < len(line) && most < len(q.terms); from += MaxExcerpt / 2 {
		to = min(from+MaxExcerpt, len(line))
		part := strings.ToValidUTF8(line[from:to], "")
		found := q.countIn(a, part)
		if found <= most {
			continue
		}
		if best, most = part, found; from > 0 {
			best = "…" + best
		}
		if to < len(line) {
			best += "…"
		}
	}
	return best
}
