package main

import (
	"context"
	"crypto/tls"
	"log/slog"
	"os"
	"reflect"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"

	"warren/pkg/telemetry"
	"warren/pkg/telemetry/genai"
	"warren/pkg/version"
	"warren/pkg/workspace"
)

type logFlags struct {
	LogLevel  slog.Level `default:"info" help:"debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"text or json."`
}

func (f logFlags) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel, ReplaceAttr: hideQuotations}
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, options)
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, options)
	}
	return slog.New(telemetry.WithTraceIDs(handler))
}

// hideQuotations covers every error that is logged, since a provider's may quote a prompt and a storage backend's a blob's key.
func hideQuotations(_ []string, attr slog.Attr) slog.Attr {
	if err, ok := attr.Value.Any().(error); ok {
		return slog.String(attr.Key, workspace.HideNames(telemetry.Unquoted(err)))
	}
	return attr
}

// telemetryFlags make the command that embeds them a service. Its Run is given a
// [*telemetry.Monitor], to tell when it is ready. Other commands ignore their
// variables, so one can be run in a service's container.
type telemetryFlags struct {
	MetricsListen string `placeholder:"ADDRESS" help:"Where to serve /metrics, /healthz and /readyz, such as :9464. Without it, nowhere."`
}

func (f telemetryFlags) metricsAddress() string { return f.MetricsListen }

// observed is a command with [telemetryFlags] and [networkFlags].
type observed interface {
	metricsAddress() string
	trust() (*tls.Config, error)
}

// runObserved runs the chosen command, with telemetry if it is a service.
func runObserved(ctx context.Context, parsed *kong.Context, log *slog.Logger) error {
	command := parsed.Selected()
	service, ok := reflect.TypeAssert[observed](command.Target)
	if !ok {
		return parsed.Run(log)
	}
	trust, err := service.trust()
	if err != nil {
		return err
	}
	export := telemetry.Export{Service: "warren-" + command.Name, Version: version.String(), Trust: trust, Log: log}
	flush, err := export.Start(ctx)
	if err != nil {
		return err
	}
	defer flush()
	if genai.RecordsContent() {
		log.WarnContext(ctx, "traces will hold what people and models write, since "+genai.ContentVariable+" is set")
	}
	telemetry.OnScrape(func(_ context.Context, out chan<- prometheus.Metric) {
		out <- telemetry.Gauge("warren_build_info", "Always 1.", 1, prometheus.Labels{"command": command.Name, "version": export.Version})
	})
	monitor, err := telemetry.Listen(ctx, service.metricsAddress(), log)
	if err != nil {
		return flagged("metrics-listen", err)
	}
	defer monitor.Close()
	return parsed.Run(log, monitor)
}
