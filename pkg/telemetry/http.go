package telemetry

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"
)

var (
	requests = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "warren_http_requests_total", Help: "Requests that have been answered.",
	}, []string{"method", "route", "code"})
	requestTimes = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "warren_http_request_duration_seconds", Help: "Time until an answer began.", Buckets: QuickBuckets,
	}, []string{"method", "route"})
)

// noRoute is for a request that fits none, or was refused before it was routed.
const noRoute = "none"

// Handler counts requests, and begins a trace for each. It reads no header, so a
// caller can neither have a trace kept nor put anything in one. The route is the
// pattern of an [http.ServeMux], or what was given to [SetRoute].
func Handler(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		method := knownMethod(r.Method)
		ctx, span := Begin(r.Context(), method, trace.SpanKindServer)
		defer span.End()
		if span.SpanContext().IsValid() {
			r = r.WithContext(ctx)
		}
		answer := &answer{ResponseWriter: w, request: r, method: method, began: time.Now()}
		next.ServeHTTP(answer, r)
		answer.begin(http.StatusOK)
		if !span.IsRecording() {
			return
		}
		span.SetAttributes(semconv.HTTPRequestMethodKey.String(method), semconv.HTTPResponseStatusCode(answer.status))
		if answer.route != "" {
			span.SetName(method + " " + answer.route)
			span.SetAttributes(semconv.HTTPRoute(answer.route))
		}
		if answer.status >= http.StatusInternalServerError {
			Fail(span, strconv.Itoa(answer.status))
		}
	})
}

// SetRoute names the pattern that a request to a [Handler] has matched. It is never the path itself.
func SetRoute(w http.ResponseWriter, route string) {
	if answer, ok := w.(*answer); ok {
		answer.route = route
	}
}

func knownMethod(method string) string {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions:
		return method
	}
	return "_OTHER"
}

// answer counts a request when its answer begins, since an event stream may never end.
type answer struct {
	http.ResponseWriter
	request       *http.Request
	method, route string
	began         time.Time
	status        int
}

func (a *answer) begin(status int) {
	if a.status != 0 {
		return
	}
	// A mux's pattern may start with a method.
	a.status, a.route = status, cmp.Or(a.route, a.request.Pattern[strings.LastIndexByte(a.request.Pattern, ' ')+1:])
	route := cmp.Or(a.route, noRoute)
	requests.WithLabelValues(a.method, route, strconv.Itoa(status)).Inc()
	requestTimes.WithLabelValues(a.method, route).Observe(time.Since(a.began).Seconds())
}

func (a *answer) WriteHeader(status int) {
	a.begin(status)
	a.ResponseWriter.WriteHeader(status)
}

func (a *answer) Write(p []byte) (int, error) {
	a.begin(http.StatusOK)
	return a.ResponseWriter.Write(p)
}

// FlushError is for [http.ResponseController], as is Unwrap.
func (a *answer) FlushError() error {
	a.begin(http.StatusOK)
	return http.NewResponseController(a.ResponseWriter).Flush()
}

func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }
