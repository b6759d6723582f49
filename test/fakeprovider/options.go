package fakeprovider

// Option sets a server up.
type Option func(*options)

type options struct {
	dialect        Dialect
	key            string
	window         int
	textOnly       bool
	forgetful      bool
	scriptedProbes bool
}

// As gives the server a vendor's rules, quirks and errors. The default is
// OpenAI's, and Anthropic's on its own path.
func As(dialect Dialect) Option {
	return func(o *options) { o.dialect = dialect }
}

// RequireKey refuses any other key, and quotes it as careless servers do.
func RequireKey(key string) Option {
	return func(o *options) { o.key = key }
}

// ContextWindow sets the window that the server reports, and enforces it at four
// bytes to a token. Without it, [DefaultWindow] is reported and nothing enforced.
func ContextWindow(tokens int) Option {
	return func(o *options) { o.window = tokens }
}

// TextOnly refuses images.
func TextOnly() Option {
	return func(o *options) { o.textOnly = true }
}

// WithoutLog keeps neither requests nor a prompt cache, so memory stays flat.
func WithoutLog() Option {
	return func(o *options) { o.forgetful = true }
}

// ScriptedProbes answers connection tests from the script, like other requests.
func ScriptedProbes() Option {
	return func(o *options) { o.scriptedProbes = true }
}
