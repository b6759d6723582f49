package extract

import (
	"bytes"
	"image"
	"image/jpeg"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warren/pkg/extract/extracttest"
	"warren/pkg/fault"
)

// Any XML is refused or becomes text. This goes round the recovery from panics, which would hide one.
func FuzzOffice(f *testing.F) {
	f.Add(paragraph(`<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>`, run("a"))+"<w:tbl><w:tr><w:tc>"+paragraph(run("b"))+"</w:tc></w:tr></w:tbl>",
		`<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`)
	f.Add(`<sheetData><row r="2"><c r="B2" s="0"><v>45000.5</v></c><c t="s"><v>0</v></c></row></sheetData><mergeCells><mergeCell ref="A1:B2"/></mergeCells>`,
		`<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd h:mm"/></numFmts><cellXfs><xf numFmtId="164"/></cellXfs><si><t>a</t></si>`)
	f.Fuzz(func(t *testing.T, body, beside string) {
		for _, file := range []string{
			extracttest.DOCX(t, body, extracttest.Parts{"numbering": beside, "styles": beside}),
			extracttest.XLSX(t, oneSheet, extracttest.Parts{"worksheet": body, "styles": beside, "sharedStrings": beside}),
		} {
			parts, err := readOffice(t.Context(), []byte(file))
			if err != nil {
				require.ErrorAs(t, err, new(*fault.Error))
			}
			for _, part := range parts {
				require.True(t, utf8.ValidString(part.Text) && !strings.Contains(part.Text, "\r"), "%q", part.Text)
			}
		}
	})
}

// The text of a page has no more lines than its source, whose numbers it shares.
func FuzzHTML(f *testing.F) {
	for _, seed := range []string{
		"<p>a\n<script>b\n</script><a href=c>&#10;d</a>",
		"<table><td colspan=9999>a<meta charset=gbk>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, page string) {
		if !utf8.ValidString(page) {
			return
		}
		require.LessOrEqual(t, strings.Count(strings.TrimSuffix(HTMLLines(page), "\n"), "\n"), strings.Count(page, "\n"))
		require.True(t, utf8.ValidString(HTML(page, &url.URL{Scheme: "https", Host: "a.example"})))
	})
}

// A picture's header is accepted, or refused with a reason.
func FuzzPictureHeader(f *testing.F) {
	var small bytes.Buffer
	require.NoError(f, jpeg.Encode(&small, image.NewGray(image.Rect(0, 0, 1, 1)), nil))
	f.Add(small.Bytes())
	f.Add([]byte("\xff\xd8\xff\xff\xe0\x00\x00\xff\xc2\x00\x0b\x08\xff\xff\xff\xff\x01\x01\x11\x00"))
	f.Fuzz(func(t *testing.T, content []byte) {
		isProgressive(content) // It must not panic, also where the decoder would have refused first.
		if err := checkPixels(content); err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
		}
	})
}
