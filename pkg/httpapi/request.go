package httpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
)

// MaxURLLength is for a call's path and query, in bytes.
const MaxURLLength = 16 << 10

var errLongURL = mistake("the path and the query may have %d KiB in all", MaxURLLength>>10)

// Call is an operation with its arguments in their places. It holds no secret, and no host.
type Call struct {
	Method string
	// Path is escaped.
	Path   string
	query  url.Values
	header http.Header
	body   []byte
}

// Bind places the arguments of a checked operation. Its errors are for the model.
func (o Operation) Bind(arguments json.RawMessage) (Call, error) {
	var values map[string]any
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	if decoder.UseNumber(); decoder.Decode(&values) != nil {
		return Call{}, mistake("the arguments must be a JSON object")
	}
	query := newPairs()
	call := Call{Method: o.Method, query: query.Values, header: http.Header{}}
	segments, fields := map[string]string{}, map[string]any{}
	var body any
	if o.count(InField) > 0 {
		body = fields
	}
	for i, argument := range o.arguments() {
		p := o.Parameters[i]
		value, given := values[argument]
		delete(values, argument)
		var err error
		switch {
		case given && p.In == InField: // A null may clear it.
			fields[p.Name] = value
		case value == nil && p.Required:
			err = mistake("it is required")
		case value == nil:
		case p.In == InPath:
			segments[p.Name], err = p.segment(value)
		case p.In == InQuery:
			err = query.put(p.Name, value, p.Separator)
		case p.In == InHeader:
			err = setHeader(call.header, p.Name, value)
		default:
			body = value
		}
		if err != nil {
			return Call{}, mistake("the argument %s: %v", argument, err)
		}
	}
	if len(values) > 0 {
		return Call{}, mistake("there is no argument %.100q", slices.Min(slices.Collect(maps.Keys(values))))
	}
	call.Path = fillPath(o.Path, segments)
	switch {
	case climbs(call.Path):
		return Call{}, mistake("no argument may make a segment of the path . or ..")
	case len(call.Path)+len(call.query.Encode()) > MaxURLLength:
		return Call{}, errLongURL
	case body == nil:
		return call, nil
	}
	var err error
	call.header.Set("Content-Type", o.contentType())
	call.body, err = o.encode(body)
	return call, err
}

func (p Parameter) segment(value any) (string, error) {
	text, err := joined(value, ",")
	switch {
	case err != nil:
		return "", err
	case text == "":
		return "", mistake("it can't be empty")
	case len(text) > MaxURLLength: // Before it is copied to each place that the path has for it.
		return "", errLongURL
	case !p.Slashes && strings.ContainsAny(unescaped(text), `/\`):
		return "", mistake("it is one segment of a path, so it can't have a slash")
	}
	return url.PathEscape(text), nil
}

// fillPath also escapes what an author has written plainly, such as a space or a Chinese word.
func fillPath(path string, segments map[string]string) string {
	var filled strings.Builder
	names := placeholder.FindAllStringSubmatch(path, -1)
	for i, literal := range placeholder.Split(path, -1) {
		plain, _ := url.PathUnescape(literal) // Checked refuses a bad one.
		filled.WriteString((&url.URL{Path: plain, RawPath: literal}).EscapedPath())
		if i < len(names) {
			filled.WriteString(segments[names[i][1]])
		}
	}
	return filled.String()
}

// climbs reports whether any server might take part of a path for "here" or "up". Some
// unescape it more than once first, take a backslash for a slash, or drop what follows a semicolon.
func climbs(path string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(unescaped(path), func(r rune) bool { return r == '/' || r == '\\' }), func(segment string) bool {
		segment, _, _ = strings.Cut(segment, ";")
		segment = strings.TrimSpace(segment)
		return segment == "." || segment == ".."
	})
}

var separatorEscapes = strings.NewReplacer("%25", "%", "%2e", ".", "%2f", "/", "%5c", `\`, "%3b", ";", "%20", " ")

// unescaped undoes, three times over, the escapes that could hide a path's structure.
func unescaped(text string) string {
	text = strings.ToLower(text)
	for range 3 {
		text = separatorEscapes.Replace(text)
	}
	return text
}

func setHeader(header http.Header, name string, value any) error {
	text, err := joined(value, ",")
	if err == nil && !httpguts.ValidHeaderFieldValue(text) {
		return mistake("it goes in a header, so it must be one line")
	}
	header.Set(name, text)
	return err
}

// joined returns a scalar, or a list of them, as text.
func joined(value any, separator string) (string, error) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		switch item.(type) {
		case string, json.Number, bool:
			texts[i] = fmt.Sprint(item)
		default:
			return "", mistake("it must be text, a number, true or false, or a list of those")
		}
	}
	return strings.Join(texts, separator), nil
}

func (o Operation) encode(body any) ([]byte, error) {
	if o.sendsJSON() {
		return json.Marshal(body)
	}
	if text, isText := body.(string); isText {
		return []byte(text), nil
	}
	fields, isObject := body.(map[string]any)
	if !isObject || o.mediaType() != Form {
		return nil, mistake("the body must be text, in %s", o.mediaType())
	}
	form := newPairs()
	for name, value := range fields {
		if err := form.put(name, value, ""); err != nil {
			return nil, mistake("the field %.100q: %v", name, err)
		}
	}
	return []byte(form.Encode()), nil
}

// Request addresses the call to an endpoint whose variables have been filled. What
// the endpoint fixes, no argument replaces. Its error quotes nothing, as the URL may have a secret.
func (c Call) Request(ctx context.Context, endpoint mcpconfig.Server, operationID string) (*http.Request, error) {
	endpoint = endpoint.WithLoginAsHeader()
	base, fixed, _ := strings.Cut(endpoint.Address(), "?")
	if c.Path != "" {
		base = strings.TrimRight(base, "/")
	}
	own, err := url.ParseQuery(fixed)
	var request *http.Request
	if err == nil {
		request, err = http.NewRequestWithContext(ctx, c.Method, base+c.Path, bytes.NewReader(c.body))
	}
	if err != nil {
		return nil, invalid("the API's url is not a valid one")
	}
	query := maps.Clone(c.query)
	maps.Copy(query, own)
	request.URL.RawQuery = query.Encode()
	request.Header = http.Header{"User-Agent": {"Warren"}, "Accept": {JSON + ", */*;q=0.8"}}
	maps.Copy(request.Header, c.header)
	for name, value := range endpoint.Headers {
		if !httpguts.ValidHeaderFieldValue(value) {
			return nil, invalid("the secret for the header %s must be one line", name)
		}
		request.Header.Set(name, value)
	}
	request.Header.Set(KeyHeader, operationID)
	return request, nil
}

func mistake(format string, args ...any) error {
	return fault.New(fault.Invalid, "bad_call", format, args...)
}
