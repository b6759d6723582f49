package check

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/store"
)

// Arguments is a pattern for those of a call. Its values are lists, maps and
// strings: a number is kept as it was written, so that 007 and long ids stay whole.
type Arguments map[string]any

// ParseArguments reads a JSON object, or the same in YAML. Empty text is no pattern.
func ParseArguments(text string) (Arguments, error) {
	root, err := document(text)
	if err != nil || root == nil {
		return nil, err
	}
	var r reader
	arguments := r.arguments(root)
	return arguments, r.err()
}

// ArgumentsOf returns the pattern that a call's arguments fit. It has no null, which a call is made without.
func ArgumentsOf(arguments string) Arguments {
	given, _ := decode(arguments).(map[string]any)
	maps.DeleteFunc(given, func(_ string, value any) bool { return value == nil })
	spellOut(given)
	return given
}

// spellOut turns each number, boolean and null of decoded JSON into its text, in place.
func spellOut(value any) any {
	switch value := value.(type) {
	case nil:
		return "null"
	case map[string]any:
		for name, field := range value {
			value[name] = spellOut(field)
		}
	case []any:
		for i, item := range value {
			value[i] = spellOut(item)
		}
	default:
		return fmt.Sprint(value)
	}
	return value
}

// decode returns nil for what is not JSON.
func decode(arguments string) (given any) {
	decoder := json.NewDecoder(strings.NewReader(arguments))
	if decoder.UseNumber(); decoder.Decode(&given) != nil {
		return nil
	}
	return given
}

// String is what [ParseArguments] reads.
func (a Arguments) String() string {
	if len(a) == 0 {
		return ""
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(a) // Lists, maps and strings all have a JSON form.
	return notInYAML.ReplaceAllStringFunc(strings.TrimSpace(text.String()), func(character string) string { return fmt.Sprintf(`\u%04x`, []rune(character)[0]) })
}

// notInYAML matches what JSON may have as it is, and YAML only as an escape.
var notInYAML = regexp.MustCompile(`[\x7f-\x{9f}\x{feff}\x{fffe}\x{ffff}]`)

// Fit reports whether a call has each argument that the pattern names, with a value like its own. The call may have more.
func (a Arguments) Fit(arguments string) bool {
	return len(a) == 0 || fits(map[string]any(a), decode(arguments))
}

func fits(pattern, given any) bool {
	switch pattern := pattern.(type) {
	case map[string]any:
		fields, ok := given.(map[string]any)
		for name, want := range pattern {
			value, has := fields[name]
			ok = ok && has && fits(want, value)
		}
		return ok
	case []any:
		items, ok := given.([]any)
		return ok && slices.EqualFunc(pattern, items, fits)
	}
	want := fmt.Sprint(pattern)
	switch given := given.(type) {
	case string:
		return like(want, given)
	case json.Number:
		return like(want, given.String()) || sameFraction(want, given.String())
	}
	encoded, err := json.Marshal(given)
	return err == nil && like(want, string(encoded))
}

// sameFraction makes 1.50 equal to 1.5. Two whole numbers are left to be compared by their digits, which a float would round.
func sameFraction(one, other string) bool {
	a, oneErr := strconv.ParseFloat(one, 64)
	b, otherErr := strconv.ParseFloat(other, 64)
	return oneErr == nil && otherErr == nil && a == b && strings.Contains(one+other, ".")
}

// like reports whether text is the pattern, in which * stands for any text.
func like(pattern, text string) bool {
	whole, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(plain(pattern)), `\*`, ".*") + "$")
	return err == nil && whole.MatchString(plain(text))
}

var straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

// plain removes the differences that no check should turn on: letter case, width, spacing and the shape of quotes.
func plain(text string) string { return straightQuotes.Replace(oneLine(store.Fold(text))) }
