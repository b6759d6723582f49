package extract

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/extract/extracttest"
	"warren/pkg/growthtest"
)

func BenchmarkGrowth(b *testing.B) {
	for name, build := range map[string]func(int) string{
		"DOCX": func(size int) string {
			return extracttest.DOCX(b, growthtest.Numbered(paragraph(run("Line %d")), size), nil)
		},
		"XLSX": func(size int) string {
			rows := growthtest.Numbered("<row><c><v>%d</v></c><c><v>1</v></c></row>", size)
			return extracttest.XLSX(b, oneSheet, extracttest.Parts{"worksheet": "<sheetData>" + rows + "</sheetData>"})
		},
	} {
		growthtest.Tenfold(b, name, 1000, func(size int) func() {
			content := []byte(build(size))
			return func() {
				_, err := readOffice(b.Context(), content)
				require.NoError(b, err)
			}
		})
	}
	growthtest.Tenfold(b, "HTML", 200, func(size int) func() {
		page := growthtest.Numbered(`<p>Line <a href="/%d">one</a> <b>two</b></p>`, size)
		return func() { require.NotEmpty(b, HTML(page, &url.URL{Scheme: "https", Host: "a.example"})) }
	})
}
