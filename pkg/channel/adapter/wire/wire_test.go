package wire_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// tokens gives out "secret1", "secret2" and so on, unless *failure is set.
func tokens(failure *error) *wire.Cache[string] {
	issued := 0
	return wire.NewCache(func(context.Context) (string, time.Duration, error) {
		if *failure != nil {
			return "", 0, *failure
		}
		issued++
		return fmt.Sprint("secret", issued), time.Hour, nil
	})
}

func serve(t *testing.T, handler http.HandlerFunc) wire.API {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client := server.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return wire.API{Client: client, Name: "Vendor", Base: server.URL, Token: tokens(new(error))}
}

func TestATokenIsRenewedBeforeItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var failure error
		cache := tokens(&failure)
		after := func(wait time.Duration) string {
			<-time.After(wait)
			token, err := cache.Get(t.Context())
			require.NoError(t, err)
			return token
		}
		require.Equal(t, []string{"secret1", "secret1", "secret2"}, []string{after(0), after(54 * time.Minute), after(2 * time.Minute)})
		cache.Forget("secret1")
		require.Equal(t, "secret2", after(0), "it has been replaced already")

		failure = fault.New(fault.Invalid, "not_taken", "wrong secret")
		require.Equal(t, "secret2", after(56*time.Minute), "it still works")
		<-time.After(5 * time.Minute)
		_, err := cache.Get(t.Context())
		require.True(t, fault.Is(err, fault.Busy), "no reply is given up for it")
	})
}

func TestAStaleTokenIsReplacedOnce(t *testing.T) {
	seen := make(chan string, 10)
	api := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if seen <- r.Header.Get("Authorization"); r.URL.Path == "/never" || len(seen) == 1 {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	require.NoError(t, api.Call(t.Context(), http.MethodPost, "/", "body", nil))
	require.True(t, fault.Is(api.Call(t.Context(), http.MethodPost, "/never", nil, nil), fault.Busy))
	require.Len(t, seen, 4)
	require.Equal(t, []string{"Bearer secret1", "Bearer secret2", "Bearer secret2", "Bearer secret3"}, []string{<-seen, <-seen, <-seen, <-seen})
}

func TestFaultsQuoteNoSecret(t *testing.T) {
	api := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/hang-up" {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, "bad request: ", r.URL)
	})
	api.Authorize = func(r *http.Request, token string) { r.URL.RawQuery = "access_token=" + token }
	judged := api
	judged.Judge = func(r *wire.Response) error { return r.Fault(fault.Busy, string(r.Body)) }
	_, dialErr := api.Dial(t.Context(), api.Base+"/hang-up?ticket=secret")
	for _, err := range []error{
		api.Call(t.Context(), http.MethodGet, "/hang-up", nil, nil), api.Call(t.Context(), http.MethodGet, "/", nil, new(int)),
		api.Call(t.Context(), http.MethodGet, "/%zz?secret", nil, nil), judged.Call(t.Context(), http.MethodGet, "/", nil, nil), dialErr,
	} {
		_, known := errors.AsType[*fault.Error](err)
		require.True(t, known, "%v", err)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestADownloadIsRedirectedWithoutItsToken(t *testing.T) {
	storage := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "file", r.Header.Get("Authorization")) })
	api := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, map[string]string{"/file": storage.Base, "/loop": "/loop"}[r.URL.Path], http.StatusFound)
	})
	response, err := api.Download(t.Context(), "/file")
	require.NoError(t, err)
	require.Equal(t, "file", string(response.Body))
	_, err = api.Download(t.Context(), "/loop")
	require.ErrorContains(t, err, "redirected more than")
}
