package httpapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"warren/pkg/fault"
)

const (
	// MaxDescription is in characters, for an operation or a parameter.
	MaxDescription = 4000
	// MaxParameters is for one operation.
	MaxParameters = 200
	maxNameLength = 200
	maxPathLength = 2000
	// maxSeparator is in bytes. It is repeated for each item of a list.
	maxSeparator = 16
	// maxArgumentName is what every provider takes, less room for a number.
	maxArgumentName = 60
)

// The places that an argument can go.
const (
	InPath   = "path"
	InQuery  = "query"
	InHeader = "header"
	// InField is a member of the body, and InBody the whole of it.
	InField = "field"
	InBody  = "body"
)

// The media types that a body can be made of fields in.
const (
	JSON = "application/json"
	Form = "application/x-www-form-urlencoded"
)

// KeyHeader carries a call's operation id.
const KeyHeader = "Idempotency-Key"

var methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

var (
	placeholder   = regexp.MustCompile(`\{([^{}/]+)\}`)
	notInArgument = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
)

// Operation is one tool.
type Operation struct {
	Method string `json:"method"`
	// Path has {name} for each of its parameters.
	Path        string `json:"path"`
	Description string `json:"description,omitempty"`
	// ContentType is the body's. Empty is [JSON].
	ContentType string `json:"contentType,omitempty"`
	// Idempotent is the author's word that the server acts only once for a [KeyHeader].
	Idempotent bool        `json:"idempotent,omitempty"`
	Parameters []Parameter `json:"parameters,omitempty"`
}

// Parameter is something that the model gives.
type Parameter struct {
	Name        string `json:"name"`
	In          string `json:"in"`
	Required    bool   `json:"required,omitempty"`
	Description string `json:"description,omitempty"`
	// Schema is a JSON Schema. Without one, the value is text.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Separator joins a list in a query. Without one, the name is repeated.
	Separator string `json:"separator,omitempty"`
	// Slashes lets a value in the path have them, escaped. Some servers then route it as several segments.
	Slashes bool `json:"slashes,omitempty"`
}

// Reads reports whether the operation is meant to change nothing.
func (o Operation) Reads() bool {
	return o.Method == http.MethodGet || o.Method == http.MethodHead
}

// Checked returns the operation with all that it implies spelt out, or what is wrong with it.
func (o Operation) Checked() (Operation, error) {
	o.Method, o.Path = cmp.Or(strings.ToUpper(strings.TrimSpace(o.Method)), http.MethodGet), strings.TrimSpace(o.Path)
	if o.Path != "" && !strings.HasPrefix(o.Path, "/") {
		o.Path = "/" + o.Path
	}
	o.Path = placeholder.ReplaceAllStringFunc(o.Path, func(found string) string { return "{" + strings.TrimSpace(found[1:len(found)-1]) + "}" })
	literal := placeholder.ReplaceAllString(o.Path, "x")
	_, badEscape := url.PathUnescape(literal)
	switch {
	case !slices.Contains(methods, o.Method):
		return o, invalid("the method must be one of %s", strings.Join(methods, ", "))
	case strings.Contains(o.Path, "://"):
		return o, invalid("the path is added to the API's url, so it has no host of its own")
	case strings.ContainsAny(literal, "?#"):
		return o, invalid("the path can't have a ? or a #; add what follows as parameters in the query")
	case strings.ContainsAny(literal, "{}") || strings.Contains(o.Path, "${") || badEscape != nil || climbs(literal):
		return o, invalid("the path must be like /invoices/{id}, without dots as a segment, a stray brace or %%, or a variable")
	}
	if err := cmp.Or(fault.CheckLine("the path", o.Path, 0, maxPathLength), fault.CheckText("the description", o.Description, 0, MaxDescription)); err != nil {
		return o, err
	}
	if o.Parameters = o.allParameters(); len(o.Parameters) > MaxParameters {
		return o, invalid("there are %d parameters, and the limit is %d", len(o.Parameters), MaxParameters)
	}
	for i, p := range o.Parameters {
		if err := o.checkParameter(p, o.Parameters[:i]); err != nil {
			return o, invalid("the parameter %.100q: %v", p.Name, err)
		}
	}
	return o, o.checkBody()
}

// allParameters returns those that are listed, tidied, and then those that only the path names.
func (o Operation) allParameters() (all []Parameter) {
	placed := map[string]bool{}
	for _, p := range o.Parameters {
		p.Name, p.In = strings.TrimSpace(p.Name), strings.ToLower(strings.TrimSpace(p.In))
		if p.In == InPath || p.In == "" && o.inPath(p.Name) {
			p.In, p.Required, placed[p.Name] = InPath, true, true
		}
		all = append(all, p)
	}
	for _, match := range placeholder.FindAllStringSubmatch(o.Path, -1) {
		if name := match[1]; !placed[name] {
			all, placed[name] = append(all, Parameter{Name: name, In: InPath, Required: true}), true
		}
	}
	return all
}

func (o Operation) inPath(name string) bool { return strings.Contains(o.Path, "{"+name+"}") }

func (o Operation) checkParameter(p Parameter, earlier []Parameter) error {
	switch {
	case !slices.Contains([]string{InPath, InQuery, InHeader, InField, InBody}, p.In):
		return invalid(`"in" must be path, query, header, field or body`)
	case p.In == InPath && !o.inPath(p.Name):
		return invalid("it is not in the path, where it needs braces around it")
	case p.In == InHeader && (!httpguts.ValidHeaderFieldName(p.Name) || OwnHeader(p.Name)):
		return invalid("it is not a header that a call may set")
	case len(p.Schema) > 0 && p.Schema[0] != '{':
		return invalid(`its schema must be an object, such as {"type": "number"}`)
	case len(p.Separator) > maxSeparator:
		return invalid("its separator may have at most %d bytes", maxSeparator)
	case slices.ContainsFunc(earlier, func(other Parameter) bool { return other.In == p.In && other.Name == p.Name }):
		return invalid("it is there twice")
	}
	return cmp.Or(fault.CheckLine("its name", p.Name, 1, maxNameLength), fault.CheckText("its description", p.Description, 0, MaxDescription))
}

func (o Operation) checkBody() error {
	fields, wholes := o.count(InField), o.count(InBody)
	switch _, _, err := mime.ParseMediaType(o.contentType()); {
	case fields+wholes > 0 && o.Reads():
		return invalid("%s has no body, so its parameters go in the path, the query or a header", o.Method)
	case wholes > 1 || wholes > 0 && fields > 0:
		return invalid("a parameter that is the whole body leaves no room for another there")
	case err != nil || !httpguts.ValidHeaderFieldValue(o.ContentType) || strings.HasPrefix(o.mediaType(), "multipart/"):
		return invalid("contentType must be one such as %s, and not multipart", JSON)
	case fields > 0 && !o.sendsJSON() && o.mediaType() != Form:
		return invalid("only JSON and a form have fields; use one parameter as the whole body")
	}
	return nil
}

func (o Operation) count(place string) (n int) {
	for _, p := range o.Parameters {
		if p.In == place {
			n++
		}
	}
	return n
}

func (o Operation) contentType() string { return cmp.Or(o.ContentType, JSON) }

func (o Operation) mediaType() string {
	mediaType, _, _ := mime.ParseMediaType(o.contentType()) // checkBody refuses a bad one.
	return mediaType
}

func (o Operation) sendsJSON() bool { return strings.HasSuffix(o.mediaType(), "json") }

// OwnHeader reports whether a header decides where a request goes, how it is framed, or whether an echo of a secret can be seen.
func OwnHeader(name string) bool {
	return slices.ContainsFunc([]string{
		"Host", "Connection", "Upgrade", "Content-Length", "Transfer-Encoding", "Accept-Encoding", "Range", "Proxy-Authorization", KeyHeader,
	}, func(own string) bool { return strings.EqualFold(own, name) })
}

// arguments returns what the model calls each parameter: its name, unless providers would refuse that or it is taken.
func (o Operation) arguments() []string {
	names := make([]string, len(o.Parameters))
	for i, p := range o.Parameters {
		clean := cmp.Or(strings.Trim(notInArgument.ReplaceAllString(p.Name, "_"), "_"), p.In)
		clean = clean[:min(len(clean), maxArgumentName)]
		names[i] = clean
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprint(clean, "_", n)
		}
	}
	return names
}

// Schema describes the arguments of a checked operation.
func (o Operation) Schema() json.RawMessage {
	properties, required := map[string]any{}, []string{}
	for i, argument := range o.arguments() {
		p, keywords := o.Parameters[i], map[string]any{}
		if json.Unmarshal(p.Schema, &keywords) != nil {
			keywords["type"] = "string"
		}
		if argument != p.Name {
			p.Description = strings.TrimSpace(fmt.Sprintf("The %s %s. %s", p.In, p.Name, p.Description))
		}
		if p.Description != "" {
			keywords["description"] = p.Description
		}
		if _, has := keywords["items"]; !has && keywords["type"] == "array" {
			keywords["items"] = map[string]any{} // Some providers refuse a list without.
		}
		if properties[argument] = keywords; p.Required {
			required = append(required, argument)
		}
	}
	schema, _ := json.Marshal(map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false}) // It came from JSON.
	return schema
}
