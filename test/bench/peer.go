package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"warren/test/warrentest"
)

// peerEnv asks for production mode, with nothing traced or reported.
var peerEnv = []string{"NODE_ENV=production", "LANGSMITH_TRACING=false", "MASTRA_TELEMETRY_DISABLED=1", "MASTRA_OFFLINE=1", "OTEL_SDK_DISABLED=true"}

// peer is the subject whose handler is in peers/KEY.
func peer(key, name string) subject {
	var program string
	return subject{
		key: key, name: name, kind: kindPeer, usesPostgres: true,
		install: func(ctx context.Context, _ options) (versions string, err error) {
			printed, err := output(ctx, filepath.Join(warrentest.Root(), "test", "bench", "peers", "install"), key)
			program, versions, _ = strings.Cut(printed, "\n")
			return versions, err
		},
		start: func(ctx context.Context, in *installation) (server, error) {
			return in.startPlain(ctx, program, peerEnv...)
		},
	}
}

// output runs a program to its end, and lets it report its progress.
func output(ctx context.Context, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", command, err)
	}
	return strings.TrimSpace(string(printed)), nil
}
