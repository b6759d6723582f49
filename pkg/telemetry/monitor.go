// Package telemetry is how a process tells its operator what it is doing: traces,
// metrics, logs and probes.
//
// Nothing leaves the process unless that is configured, and nothing that a user
// or a model wrote is recorded: an error is given by its [ErrorType]. That is why
// OpenTelemetry's global provider and propagator are never set. A library that
// instruments itself would record whole URLs, and send trace headers to any host.
package telemetry

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// probeTimeout bounds whatever a probe asks of the database.
const probeTimeout = 2 * time.Second

// Monitor answers scrapes and probes, from before a service has started until after it has drained.
type Monitor struct {
	life   context.Context
	check  atomic.Pointer[func(context.Context) error]
	server *http.Server
}

// Listen opens no port if the address is empty. The service counts as draining once ctx has ended.
func Listen(ctx context.Context, address string, log *slog.Logger) (*Monitor, error) {
	m, mux, errorLog := &Monitor{life: ctx}, http.NewServeMux(), slog.NewLogLogger(log.Handler(), slog.LevelWarn)
	m.server = &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ErrorLog: errorLog}
	if address == "" {
		return m, nil
	}
	mux.Handle("GET /metrics", promhttp.HandlerFor(prometheus.DefaultGatherer, promhttp.HandlerOpts{ErrorLog: errorLog, MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", m.answerReady)
	// Not the whole of pprof, which would show the command line and any secret on it.
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	mux.Handle("GET /debug/pprof/goroutine", pprof.Handler("goroutine"))
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	go func() {
		if err := m.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.ErrorContext(ctx, "metrics and probes are no longer served", "error", err)
		}
	}()
	return m, nil
}

// Ready says that the service has started. Unless check is nil, it is ready only while that passes.
func (m *Monitor) Ready(check func(context.Context) error) {
	m.check.Store(&check)
}

func (m *Monitor) answerReady(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	switch check := m.check.Load(); {
	case m.life.Err() != nil:
		http.Error(w, "draining", http.StatusServiceUnavailable)
	case check == nil:
		http.Error(w, "starting", http.StatusServiceUnavailable)
	case *check != nil && (*check)(ctx) != nil:
		http.Error(w, "a store does not answer", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// Close closes the port.
func (m *Monitor) Close() error {
	return m.server.Close()
}
