// Package client calls Warren's public API, for the commands of the terminal and for the tests.
package client

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	warrenv1 "warren/pkg/api/warren/v1"
)

// maxAnswerSize is above any file and any page, and bounds what is held in memory.
const maxAnswerSize = 256 << 20

// LocalTokenPrefix starts the token that `warren local` prints, which stands for its person's shell.
const LocalTokenPrefix = "local_"

// lenient takes answers with fields that a newer Warren has added.
var lenient = protojson.UnmarshalOptions{DiscardUnknown: true}

// Client is one caller of one gateway.
type Client struct {
	// URL has no path.
	URL   string
	Token string
	HTTP  *http.Client

	cookies string
}

// New returns a client that follows no redirect, which would turn a change into a GET or lead the token somewhere else.
func New(address, token string, transport http.RoundTripper) Client {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return Client{URL: address, Token: token, HTTP: &http.Client{Transport: transport, CheckRedirect: stay}}
}

// Login returns a client with the user's access token.
func (c Client) Login(ctx context.Context, username, password string) (Client, error) {
	request, err := protojson.Marshal(&warrenv1.LoginRequest{Username: username, Password: password})
	if err != nil {
		return c, err
	}
	answer, header, err := c.Raw(ctx, http.MethodPost, "/auth/login", request)
	if err != nil {
		return c, err
	}
	var credentials warrenv1.Credentials
	if err := c.decode(answer, &credentials); err != nil {
		return c, err
	}
	c.Token = credentials.GetAccessToken()
	// A jar would hold back a cookie that is marked secure, at an address behind the proxy that ends TLS.
	later := &http.Request{Header: http.Header{}}
	for _, cookie := range (&http.Response{Header: header}).Cookies() {
		later.AddCookie(cookie)
	}
	c.cookies = later.Header.Get("Cookie")
	return c, nil
}

// Logout ends the login of a client that [Client.Login] returned.
func (c Client) Logout(ctx context.Context) error {
	return c.Call(ctx, http.MethodPost, "/auth/logout", nil, nil, "Cookie", c.cookies)
}

// Call sends JSON to a path under /api/v1. Either message may be nil, and headers come in pairs.
func (c Client) Call(ctx context.Context, method, path string, request, response proto.Message, headers ...string) (err error) {
	var body []byte
	if request != nil {
		if body, err = protojson.Marshal(request); err != nil {
			return err
		}
	}
	return c.Upload(ctx, method, path, body, response, headers...)
}

// Upload is Call for a request that is bytes.
func (c Client) Upload(ctx context.Context, method, path string, body []byte, response proto.Message, headers ...string) error {
	answer, _, err := c.Raw(ctx, method, path, body, headers...)
	if err != nil || response == nil {
		return err
	}
	return c.decode(answer, response)
}

func (c Client) decode(answer []byte, into proto.Message) error {
	if lenient.Unmarshal(answer, into) != nil {
		return fmt.Errorf("%s did not answer as Warren does; check the address", c.URL)
	}
	return nil
}

// Raw sends bytes, and returns those of the answer with its headers.
func (c Client) Raw(ctx context.Context, method, path string, body []byte, headers ...string) ([]byte, http.Header, error) {
	response, err := c.Open(ctx, method, path, bytes.NewReader(body), headers...)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerSize+1))
	if len(answer) > maxAnswerSize {
		return nil, nil, fmt.Errorf("%s answered with over %d MiB", c.URL, maxAnswerSize>>20)
	}
	return answer, response.Header, err
}

// Open returns an answer whose body the caller reads and closes. If Warren refuses, the error is an [*Error].
func (c Client) Open(ctx context.Context, method, path string, body io.Reader, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+"/api/v1"+path, body)
	if err != nil {
		return nil, err
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := c.HTTP.Do(request)
	if err != nil || response.StatusCode < http.StatusMultipleChoices || response.StatusCode == http.StatusNotModified {
		return response, err
	}
	defer response.Body.Close()
	return nil, c.errorOf(response)
}

// FilePath is the API's path for a file.
func FilePath(agentID, path string) string {
	return "/agents/" + agentID + "/files/" + (&url.URL{Path: "/" + path}).EscapedPath()[1:]
}
