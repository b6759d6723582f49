package telemetry_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/fault"
	"warren/pkg/model"
	"warren/pkg/telemetry"
)

var quiet = slog.New(slog.DiscardHandler)

func TestReadyOnlyBetweenStartAndDrain(t *testing.T) {
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	life, drain := context.WithCancel(t.Context())
	defer drain()
	monitor, err := telemetry.Listen(life, free.Addr().String(), quiet)
	require.NoError(t, err)
	defer monitor.Close()
	status := func(path string) int {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+free.Addr().String()+path, nil)
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}

	assert.Equal(t, http.StatusServiceUnavailable, status("/readyz"))
	assert.Equal(t, http.StatusOK, status("/healthz"))
	monitor.Ready(func(context.Context) error { return errors.New("down") })
	assert.Equal(t, http.StatusServiceUnavailable, status("/readyz"))
	monitor.Ready(nil)
	assert.Equal(t, http.StatusOK, status("/readyz"))
	drain()
	assert.Equal(t, http.StatusServiceUnavailable, status("/readyz"))
	assert.Equal(t, http.StatusOK, status("/metrics"))
}

// export starts with only these of OpenTelemetry's variables, and reports whether a span is then recorded.
func export(t *testing.T, with telemetry.Export, endpoint, protocol string) (recorded bool, _ error) {
	for name, value := range map[string]string{"ENDPOINT": endpoint, "PROTOCOL": protocol, "TRACES_ENDPOINT": "", "TRACES_PROTOCOL": ""} {
		t.Setenv("OTEL_EXPORTER_OTLP_"+name, value)
	}
	with.Log = quiet
	flush, err := with.Start(t.Context())
	if err != nil {
		return false, err
	}
	defer flush()
	_, span := telemetry.Begin(t.Context(), "work", trace.SpanKindInternal)
	defer span.End()
	return span.IsRecording(), nil
}

func TestNothingIsTracedWithoutAGoodAddress(t *testing.T) {
	recorded, err := export(t, telemetry.Export{}, "", "grpc")
	require.NoError(t, err)
	assert.False(t, recorded)
	_, err = export(t, telemetry.Export{}, "collector:4318", "")
	require.ErrorContains(t, err, "OTEL_EXPORTER_OTLP_ENDPOINT: must be an http")
	_, err = export(t, telemetry.Export{}, "http://127.0.0.1:1", "http/json")
	require.ErrorContains(t, err, "OTEL_EXPORTER_OTLP_PROTOCOL: must be")
}

func TestACollectorMayHaveAPrivateAuthority(t *testing.T) {
	paths := make(chan string, 10)
	collector := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { paths <- r.URL.Path }))
	defer collector.Close()
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "1")
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", collector.URL+"/spans")
	flush, err := telemetry.Export{Trust: collector.Client().Transport.(*http.Transport).TLSClientConfig, Log: quiet}.Start(t.Context())
	require.NoError(t, err)
	defer flush()
	_, span := telemetry.Begin(t.Context(), "work", trace.SpanKindInternal)
	span.End()
	select {
	case path := <-paths:
		assert.Equal(t, "/spans", path)
	case <-time.After(time.Minute):
		require.FailNow(t, "no span came")
	}
}

func TestACallerCannotHaveATraceKept(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	defer telemetry.TraceWith(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder), sdktrace.WithSampler(sdktrace.ParentBased(sdktrace.NeverSample()))))()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.Header.Set("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")
	telemetry.Handler(http.NotFoundHandler()).ServeHTTP(httptest.NewRecorder(), request)
	assert.Empty(t, recorder.Started())
}

func TestAMuxNamesTheRoute(t *testing.T) {
	recorder, mux := tracetest.NewSpanRecorder(), http.NewServeMux()
	defer telemetry.TraceWith(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)))()
	mux.HandleFunc("POST /hooks/{id}", func(http.ResponseWriter, *http.Request) {})
	telemetry.Handler(mux).ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/hooks/private", nil))
	assert.Equal(t, "POST /hooks/{id}", recorder.Ended()[0].Name())
}

func TestErrorsQuoteNobody(t *testing.T) {
	for _, test := range []struct {
		err             error
		errorType, text string
	}{
		{&model.Error{Kind: model.Rejected, Status: 400, Message: "bad prompt: private"}, "model_rejected", "model_rejected (HTTP status 400)"},
		{fault.New(fault.Invalid, "bad_path", "the path private.md is bad"), "bad_path", "bad_path"},
		{&url.Error{Op: "Get", URL: "https://me@wiki.example/private?key=private", Err: context.Canceled}, "cancelled", "Get wiki.example: context canceled"},
		{fault.Outage("the database", errors.New("refused")), "unavailable", "the database is not available at the moment: refused"},
		{fault.New(fault.Unavailable, "model_failed", "the model failed: private"), "model_failed", "model_failed"},
		{
			errors.Join(fault.Outage("the database", errors.New("refused")), fault.New(fault.Invalid, "bad_path", "private.md is bad")),
			"unavailable", "the database is not available at the moment: refused\nbad_path",
		},
		{telemetry.Named("no_budget"), "no_budget", "no_budget"},
		{errors.New("a bug"), "internal", "a bug"},
	} {
		wrapped := fmt.Errorf("learn: %w", test.err)
		assert.Equal(t, test.errorType, telemetry.ErrorType(wrapped))
		assert.Equal(t, "learn: "+test.text, telemetry.Unquoted(wrapped))
	}
}

func TestSpansAllocateNothingWhileNothingIsTraced(t *testing.T) {
	ctx, failure := t.Context(), errors.New("failed")
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		ctx, outer := telemetry.Begin(telemetry.Under(ctx, telemetry.Parent(ctx)), "run", trace.SpanKindInternal)
		_, inner := telemetry.Within(ctx, "query", trace.SpanKindClient)
		telemetry.End(inner, nil)
		telemetry.End(outer, failure)
	}))
}
