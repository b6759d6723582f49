package telemetry

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"google.golang.org/grpc/credentials"
)

// flushTimeout keeps a collector that is down from holding up a process that stops.
const flushTimeout = 3 * time.Second

// Export is who sends traces.
type Export struct {
	Service, Version string
	// Trust is for a collector at an https:// address, unless OpenTelemetry's variables name certificates.
	Trust *tls.Config
	Log   *slog.Logger
}

// Start begins tracing if OpenTelemetry's variables name a collector. flush sends what is left, and ends it.
func (e Export) Start(ctx context.Context) (flush func(), _ error) {
	exporter, err := e.exporter(ctx)
	if err != nil || exporter == nil {
		return func() {}, err
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { e.Log.WarnContext(ctx, "traces were not exported", "error", err) }))
	process, err := resource.New(ctx,
		resource.WithAttributes(semconv.ServiceName(e.Service), semconv.ServiceVersion(e.Version)),
		resource.WithHost(), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(process), sdktrace.WithoutPanicRecording())
	stop := TraceWith(provider)
	return func() {
		stop()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}

// exporter returns nil without an address. The exporters read the variables
// themselves, but take one that is missing or mistyped for localhost.
func (e Export) exporter(ctx context.Context) (sdktrace.SpanExporter, error) {
	name, endpoint := otlpVariable("ENDPOINT")
	if endpoint == "" {
		return nil, nil
	}
	address, err := url.Parse(endpoint)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return nil, fmt.Errorf("%s: must be an http:// or https:// address, such as http://collector:4318", name)
	}
	_, authority := otlpVariable("CERTIFICATE")
	_, identity := otlpVariable("CLIENT_CERTIFICATE")
	ourTrust := address.Scheme == "https" && authority == "" && identity == "" && e.Trust != nil

	switch name, protocol := otlpVariable("PROTOCOL"); {
	case protocol == "grpc" && ourTrust:
		return otlptracegrpc.New(ctx, otlptracegrpc.WithTLSCredentials(credentials.NewTLS(e.Trust)))
	case protocol == "grpc":
		return otlptracegrpc.New(ctx)
	case protocol != "" && protocol != "http/protobuf":
		return nil, fmt.Errorf("%s: must be http/protobuf or grpc", name)
	case ourTrust:
		return otlptracehttp.New(ctx, otlptracehttp.WithTLSClientConfig(e.Trust.Clone()))
	}
	return otlptracehttp.New(ctx)
}

// otlpVariable prefers the one for traces to the one for every signal.
func otlpVariable(suffix string) (name, value string) {
	if name = "OTEL_EXPORTER_OTLP_TRACES_" + suffix; os.Getenv(name) == "" {
		name = "OTEL_EXPORTER_OTLP_" + suffix
	}
	return name, os.Getenv(name)
}
