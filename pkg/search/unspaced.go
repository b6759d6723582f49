package search

import (
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/cjk"
)

// maxRun is how many bytes are segmented at once, since that takes a hundred times their size. Any query is shorter.
const maxRun = MaxQueryLength * utf8.UTFMax

// bigrams finds any word, also one that no dictionary has, and needs none in memory.
var bigrams = cjk.NewCJKBigramFilter(true)

// unspaced reports whether r is of a script that doesn't mark its words. That
// includes Korean, which has spaces but joins particles to its nouns.
func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// cutRun takes the unspaced characters from the start of text. Where it has to
// cut between two of them, rest begins with the first, so that no pair is lost.
func cutRun(text string) (run, rest string) {
	last := 0
	for i, r := range text {
		switch {
		case !unspaced(r):
			return text[:i], text[i:]
		case i > maxRun:
			return text[:i], text[last:]
		}
		last = i
	}
	return text, ""
}

// segment returns each character of a run, and each pair of neighbours.
func segment(run string) analysis.TokenStream {
	return bigrams.Filter(analysis.TokenStream{{Term: []byte(run), Type: analysis.Ideographic}})
}
