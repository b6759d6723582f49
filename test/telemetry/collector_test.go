package telemetry

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"

	"warren/test/warrentest"
)

// collector is the OpenTelemetry Collector's own receiver, and what it has received.
type collector struct {
	http, grpc string

	mu    sync.Mutex
	spans spans
	// everything is all that was received, as JSON.
	everything []byte
	grew       chan struct{}
}

type span struct {
	ptrace.Span
	service string
}

func (s span) String() string { return s.service + " " + s.Name() }

func (s span) attribute(name string) string {
	if value, ok := s.Attributes().Get(name); ok {
		return value.AsString()
	}
	return ""
}

func (s span) links() (to []pcommon.SpanID) {
	for _, link := range s.Links().All() {
		to = append(to, link.SpanID())
	}
	return to
}

type spans []span

func (all spans) where(keep func(span) bool) spans {
	return slices.DeleteFunc(slices.Clone(all), func(s span) bool { return !keep(s) })
}

func (all spans) named(name string) spans {
	return all.where(func(s span) bool { return s.Name() == name })
}

// ancestry names a span and those above it, as far as they have come, and reports whether that is to a root.
func (all spans) ancestry(s span) (names []string, rooted bool) {
	for {
		if names = append(names, s.String()); s.ParentSpanID().IsEmpty() {
			return names, true
		}
		parent := slices.IndexFunc(all, func(other span) bool { return other.SpanID() == s.ParentSpanID() })
		if parent < 0 {
			return names, false
		}
		s = all[parent]
	}
}

func startCollector(t *testing.T) *collector {
	c := &collector{http: warrentest.FreeAddress(t), grpc: warrentest.FreeAddress(t), grew: make(chan struct{})}
	factory := otlpreceiver.NewFactory()
	config := factory.CreateDefaultConfig()
	require.NoError(t, confmap.NewFromStringMap(map[string]any{"protocols::http::endpoint": c.http, "protocols::grpc::endpoint": c.grpc}).Unmarshal(config))
	sink, err := consumer.NewTraces(c.consume)
	require.NoError(t, err)
	receiver, err := factory.CreateTraces(t.Context(), receivertest.NewNopSettings(factory.Type()), config, sink)
	require.NoError(t, err)
	require.NoError(t, receiver.Start(t.Context(), componenttest.NewNopHost()))
	t.Cleanup(func() { require.NoError(t, receiver.Shutdown(context.WithoutCancel(t.Context()))) })
	return c
}

func (c *collector) consume(_ context.Context, received ptrace.Traces) error {
	kept := ptrace.NewTraces()
	received.CopyTo(kept)
	encoded, err := new(ptrace.JSONMarshaler).MarshalTraces(kept)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.everything = append(c.everything, encoded...)
	for _, process := range kept.ResourceSpans().All() {
		service, _ := process.Resource().Attributes().Get("service.name")
		for _, scope := range process.ScopeSpans().All() {
			for _, one := range scope.Spans().All() {
				c.spans = append(c.spans, span{Span: one, service: service.Str()})
			}
		}
	}
	close(c.grew)
	c.grew = make(chan struct{})
	return err
}

// await returns what find picks from the spans, once that is anything.
func (c *collector) await(t *testing.T, what string, find func(spans) spans) spans {
	t.Helper()
	for deadline := warrentest.Context(t).Done(); ; {
		c.mu.Lock()
		all, grew := c.spans, c.grew
		c.mu.Unlock()
		if found := find(all); len(found) > 0 {
			return found
		}
		select {
		case <-grew:
		case <-deadline:
			require.FailNow(t, "gave up waiting for "+what, "%.5000s", all[max(len(all)-100, 0):])
		}
	}
}

// lastClaim waits for the span in which a run ended.
func (c *collector) lastClaim(t *testing.T, runID string) span {
	t.Helper()
	return c.await(t, "the end of a run", func(all spans) spans {
		return all.where(func(s span) bool {
			return s.attribute("warren.run.id") == runID && s.attribute("warren.run.status") != ""
		})
	})[0]
}

// wholeTrace waits until the trace of a span has spans of these services and names, and no span whose parent is missing.
func (c *collector) wholeTrace(t *testing.T, of span, names ...string) spans {
	t.Helper()
	return c.await(t, "a connected trace", func(all spans) spans {
		trace := all.where(func(s span) bool { return s.TraceID() == of.TraceID() })
		missing := slices.Clone(names)
		for _, s := range trace {
			if _, rooted := trace.ancestry(s); !rooted {
				return nil
			}
			missing = slices.DeleteFunc(missing, func(name string) bool { return name == s.String() })
		}
		if len(missing) > 0 {
			return nil
		}
		return trace
	})
}
