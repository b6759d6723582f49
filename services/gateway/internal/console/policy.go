package console

// noncePlaceholder is what the console's build leaves in the page for each answer's nonce.
const noncePlaceholder = "__STYLE_NONCE__"

// policy lets nothing load from, or be sent to, another host, even if a model's text got past the renderer.
// The nonce is for the style sheets that the editor and dialogs write, and admits no script.
// KaTeX needs style attributes, which have no selectors with which to read the page.
func policy(nonce string) string {
	return "default-src 'self'; script-src 'self'; style-src 'self' 'nonce-" + nonce + "'; style-src-attr 'unsafe-inline'; " +
		"img-src 'self' blob: data:; connect-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
}

// framePolicy is for the empty frame in which Mermaid lays out a diagram. Its style sheets
// come from a model's text, so it may load nothing but the console's scripts.
const framePolicy = "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
