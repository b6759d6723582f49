package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"
)

// startStores starts NATS and MinIO.
func startStores(ctx context.Context, in *installation) error {
	bus, err := in.bus.start(ctx, `(?s)client connections on (\S+)\n.*Server is ready`, "nats-server", []string{"--addr=127.0.0.1", "--port=-1"}, nil)
	if err != nil {
		return err
	}
	secret := rand.Text()
	s3, err := in.objectStore.start(ctx, `API: (http\S+)\s`, "minio", []string{"server", "--address=127.0.0.1:0", filepath.Join(in.folder, "s3")},
		[]string{"MINIO_ROOT_USER=warren", "MINIO_ROOT_PASSWORD=" + secret, "MINIO_BROWSER=off", "MINIO_UPDATE=off", "HOME=" + in.folder})
	in.env = []string{
		"WARREN_NATS_URL=nats://" + bus,
		fmt.Sprintf("WARREN_BLOB_URL=s3://warren:%s@files?endpoint=%s", secret, s3),
		"WARREN_SECRET_KEY=" + rand.Text() + rand.Text(),
	}
	return err
}

// startServices starts the runners, and then a gateway. The turn needs no sandbox service and no connector.
func startServices(ctx context.Context, in *installation) (server, error) {
	runners := make([]string, in.runners)
	for i := range runners {
		var err error
		if runners[i], err = in.startWarren(ctx, "runner"); err != nil {
			return nil, err
		}
	}
	url, err := in.startWarren(ctx, "gateway", "--runners", strings.Join(runners, ","))
	return newWarrenServer(url), err
}
