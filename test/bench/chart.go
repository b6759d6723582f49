package main

import (
	"fmt"
	"html"
	"strings"
)

// These are in pixels.
const (
	margin, rowHeight, barHeight       = 16, 22, 14
	nameWidth, longestBar, figureWidth = 180, 190, 80
	panelWidth                         = nameWidth + longestBar + figureWidth
)

var colours = map[kind]string{kindFloor: "#c9ced6", kindWarren: "#1f6feb", kindPeer: "#6e7781"}

// chart is an SVG image with a panel of bars for each figure. Each scale is linear, and starts at zero.
func chart(results []result) string {
	panels := []figure{cpuPerTurn, firstToken, idleMemory, timeToReady}
	panelHeight := (len(results)+1)*rowHeight + margin
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#1f2328" role="img">
<title>What the standard turn costs each subject. Shorter bars are better.</title>
<rect width="100%%" height="100%%" fill="#fff"/>
`, 2*panelWidth+2*margin, 2*panelHeight+margin)
	for i, f := range panels {
		fmt.Fprintf(&svg, "<g transform=\"translate(%d %d)\">\n", margin+i%2*panelWidth, margin+i/2*panelHeight)
		drawPanel(&svg, f, results)
		svg.WriteString("</g>\n")
	}
	return svg.String() + "</svg>\n"
}

func drawPanel(svg *strings.Builder, f figure, results []result) {
	const gap, baseline = 6, 11
	most := int64(1)
	for _, r := range results {
		most = max(most, f.of(r))
	}
	fmt.Fprintf(svg, `<text x="%d" y="%d" font-size="14" font-weight="bold">%s</text>`+"\n", nameWidth, baseline, f.title)
	for i, r := range results {
		y, width := (i+1)*rowHeight, longestBar*ratio(f.of(r), most)
		fmt.Fprintf(svg, `<text x="%d" y="%d" text-anchor="end">%s</text>`, nameWidth-gap, y+baseline, html.EscapeString(r.name))
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`, nameWidth, y, width, barHeight, colours[r.kind])
		fmt.Fprintf(svg, `<text x="%.1f" y="%d">%s</text>`+"\n", nameWidth+width+gap, y+baseline, f.text(r))
	}
}
