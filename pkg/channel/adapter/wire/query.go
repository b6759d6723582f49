package wire

import "net/http"

// InQuery returns the [API.Authorize] of a vendor that takes its token as a parameter of the URL.
func InQuery(name string) func(*http.Request, string) {
	return func(request *http.Request, token string) {
		query := request.URL.Query()
		query.Set(name, token)
		request.URL.RawQuery = query.Encode()
	}
}
