package extract

import (
	"fmt"
	"html"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/extract/extracttest"
)

const oneSheet = `<sheets><sheet name="S" r:id="worksheet"/></sheets>`

func TestXLSXSheets(t *testing.T) {
	t.Parallel()
	file := extracttest.XLSX(t, `<sheets><sheet name="销售" r:id="worksheet2"/><sheet name="Old" state="veryHidden" r:id="worksheet1"/>
		<sheet name="Chart" r:id="chartsheet"/></sheets><calcPr fullCalcOnLoad="1"/>`, extracttest.Parts{
		"sharedStrings": `<si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_&#10;b_xD83D__xDE00_</t></si>`,
		"worksheet2": `<cols><col min="3" max="9" hidden="1"/></cols><sheetData>
			<row><c t="s"><v>0</v></c><c/><c t="s"><v>1</v></c></row>
			<row r="7" hidden="true"><c r="B7" t="b"><v>1</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>
			<row><c><f>6*7</f><v>42</v></c><c><f>A8</f></c><c><f>A8</f><v>0</v></c></row></sheetData>
			<mergeCells><mergeCell ref="A1:B6"/></mergeCells>`,
		"worksheet1": `<sheetData><row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>far</t></is></c></row></sheetData>`,
		"chartsheet": "<drawing/>",
	})
	require.Equal(t, []Part{
		{Sheet: "销售", Text: `| | A | B | C [hidden] |
| 1 | 東京 [merged A1:B6] | | a<br>b😀 |
| 7 [hidden] | | TRUE | #DIV/0! |
| 8 | 42 | [no saved result for the formula =A8] | [no saved result for the formula =A8] |`},
		{Sheet: "Old", Text: "| | XFD |\n| 1048576 | far |", Notes: []string{"This sheet is hidden."}},
		{Sheet: "Chart", Notes: []string{"Any charts, pictures and text boxes on this sheet are not read.", "This sheet has nothing in its cells."}},
	}, partsOf(t, "a.xlsx", file))
}

func TestXLSXNumbersReadOnlyOneWay(t *testing.T) {
	t.Parallel()
	check := func(properties string, id int, code, saved, want string) {
		t.Helper()
		file := extracttest.XLSX(t, properties+oneSheet, extracttest.Parts{
			"styles": fmt.Sprintf(`<numFmts><numFmt numFmtId="164" formatCode="%s"/></numFmts><cellStyleXfs><xf/></cellStyleXfs>
				<cellXfs><xf/><xf numFmtId="%d"/></cellXfs>`, html.EscapeString(code), id),
			"worksheet": `<sheetData><row><c s="1"><v>` + saved + "</v></c></row></sheetData>",
		})
		assert.Equal(t, "| | A |\n| 1 | "+want+" |", textOf(t, "a.xlsx", file), "format %d %s", id, code)
	}
	for _, test := range [][3]string{
		{"dd/mm/yy", "45323", "2024-02-01"},
		{`yyyy"年"m"月"`, "45323.5", "2024-02-01 12:00:00"},
		{"mmm", "1", "1900-01-01"},
		{"h:mm AM/PM", "0.75", "18:00:00"},
		{"h:mm", "45323.75", "2024-02-01 18:00:00"},
		{"[h]:mm", "1.5", "36:00:00"},
		{"0%", "0.125", "12.5%"},
		{`0"%"`, "7", "7%"},
		{`#,##0.00 [$€-407];[Red](#,##0.00)`, "-1234.5", "-1234.5 €"},
		{`_("$"* #,##0_);_(@_)`, "0.4", "$0.4"},
		{`0" days"`, "5", "5 days"},
		{`0.0,,"M"`, "2500000", "2500000"},
		{"00000", "501", "00501"},
		{"0.00E+00", "5", "5"},
		{"General", "0.30000000000000004", "0.3"},
		{"General", "1.23456789012E+11", "123456789012"},
	} {
		check("", 164, test[0], test[1], test[2])
	}
	check("", 10, "", "0.07", "7%")
	check("", 31, "", "45323", "2024-02-01")
	check(`<workbookPr date1904="1"/>`, 14, "", "43861", "2024-02-01")
}
