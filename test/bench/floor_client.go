package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// floorVariable makes this program the floor's server. It holds the folder for files.
const floorVariable = "BENCH_FLOOR_FOLDER"

type floorClient struct {
	url, folder string
}

func startFloor(ctx context.Context, in *installation) (server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	url, err := in.own.start(ctx, readyAt, self, nil, []string{floorVariable + "=" + in.folder, "DATABASE_URL=" + in.databaseURL, "MODEL_URL=" + in.modelURL})
	return floorClient{url: url, folder: in.folder}, err
}

func (f floorClient) newUser(context.Context, string) (user, error) { return f, nil }

func (f floorClient) turn(ctx context.Context, path string) (string, time.Duration, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.url, strings.NewReader(path))
	if err != nil {
		return "", 0, err
	}
	sent := time.Now()
	response, err := httpClient.Do(request)
	if err != nil {
		return "", 0, err
	}
	defer response.Body.Close()
	body := bufio.NewReader(response.Body)
	if _, err := body.Peek(1); err != nil {
		return "", 0, err
	}
	firstToken := time.Since(sent)
	answer, err := io.ReadAll(body)
	return string(answer), firstToken, err
}

func (f floorClient) file(_ context.Context, name string) (string, error) {
	content, err := os.ReadFile(filepath.Join(f.folder, path.Base(name)))
	return string(content), err
}
