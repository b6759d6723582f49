package split

// minRoom ends the search for a cut, for a format that would make anything too long. The vendor then has its say.
const minRoom = 16

// Formatted is [Markdown] for a vendor with a format of its own, which may be nil. Each part is
// formatted by itself, so that none begins inside an escape, and cut again if that makes it too long.
func Formatted(text string, limit int, width func(rune) int, format func(string) string) []string {
	if format == nil {
		return Markdown(text, limit, width)
	}
	var parts []string
	var cut func(text string, room int)
	cut = func(text string, room int) {
		for _, piece := range Markdown(text, room, width) {
			formatted := format(piece)
			if size := Measure(formatted, width); size > limit && room > minRoom {
				cut(piece, max(Measure(piece, width)*limit/size*9/10, minRoom))
			} else {
				parts = append(parts, formatted)
			}
		}
	}
	cut(text, limit)
	return parts
}

// Measure returns the width of a text.
func Measure(text string, width func(rune) int) (total int) {
	for _, r := range text {
		total += width(r)
	}
	return total
}
