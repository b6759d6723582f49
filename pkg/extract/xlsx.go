package extract

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

const (
	maxSheets = 5000
	// longestName is well above Excel's 31 characters.
	longestName = 100
)

// workbook is what the sheets of an XLSX file share.
type workbook struct {
	*archive
	strings []string
	// formats are by a cell's style.
	formats []*numberFormat
	// from1904 is the calendar of old Macs.
	from1904 bool
	// uncalculated means that the program which wrote the file left its formulas to the next one.
	uncalculated bool
	// written counts the text of the sheets so far.
	written int
}

func readXLSX(a *archive, root element, related relations) []Part {
	w := &workbook{archive: a}
	type entry struct {
		name, part string
		hidden     bool
	}
	var entries []entry
	for e := range root.children() {
		switch e.name {
		case "workbookPr":
			w.from1904 = w.from1904 || e.flag("date1904")
		case "calcPr":
			w.uncalculated = e.flag("fullCalcOnLoad")
		case "sheets":
			for s := range e.children() {
				if s.attr("id") == "" {
					continue // A module of macros
				}
				hidden := s.attr("state") == "hidden" || s.attr("state") == "veryHidden"
				entries = append(entries, entry{a.keep(fmt.Sprintf("%.*s", longestName, s.attr("name"))), a.keep(related.byID[s.attr("id")].target), hidden})
			}
		}
	}
	if len(entries) > maxSheets {
		a.fail(tooLarge("the file has more than %d sheets", maxSheets))
		return nil
	}
	for e := range a.items(related.first("sharedStrings")) {
		if e.name == "si" {
			w.strings = append(w.strings, a.keep(w.richText(e)))
		}
	}
	w.formats = readFormats(a, related.first("styles"))

	var parts []Part
	for _, entry := range entries {
		part := w.readSheet(entry.part)
		if part.Sheet = entry.name; entry.hidden {
			part.Notes = append(part.Notes, "This sheet is hidden.")
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		a.fail(errors.New("no sheets"))
	}
	return parts
}

// richText leaves out the readings that Japanese Excel keeps beside the text.
func (w *workbook) richText(parent element) string {
	var text strings.Builder
	for e := range parent.children() {
		switch e.name {
		case "t":
			text.WriteString(unescape(e.text()))
		case "r", "text":
			text.WriteString(w.richText(e))
		}
		if text.Len() > MaxText {
			w.fail(errLongText)
		}
	}
	return text.String()
}

// escapedUnits are in UTF-16, so an emoji takes two.
var escapedUnits = regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedUnits.ReplaceAllStringFunc(text, func(escapes string) string {
		var units []uint16
		for digits := range strings.FieldsFuncSeq(escapes, func(r rune) bool { return r == '_' || r == 'x' }) {
			unit, _ := strconv.ParseUint(digits, 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// value returns what a cell shows. A formula shows the result that was saved with it.
func (w *workbook) value(c element) string {
	var saved, formula string
	var hasFormula bool
	for e := range c.children() {
		switch e.name {
		case "v":
			saved = e.text()
		case "is":
			saved = w.richText(e)
		case "f":
			formula, hasFormula = e.text(), true
		}
	}
	switch kind := c.attr("t"); {
	case hasFormula && (saved == "" && kind != "str" || saved == "0" && w.uncalculated):
		return "[no saved result for the formula =" + formula + "]"
	case saved == "":
		return ""
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(saved))
		if err != nil || index < 0 || index >= len(w.strings) {
			w.fail(errors.New("a cell refers to a missing string"))
			return ""
		}
		return w.strings[index]
	case kind == "b" && (saved == "1" || saved == "true"):
		return "TRUE"
	case kind == "b":
		return "FALSE"
	case kind == "str":
		return unescape(saved)
	case kind != "" && kind != "n":
		return saved
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(saved), 64)
	if err != nil {
		return saved
	}
	format := &numberFormat{}
	if style := c.number("s"); style >= 0 && style < len(w.formats) {
		format = w.formats[style]
	}
	return format.apply(number, w.from1904)
}
