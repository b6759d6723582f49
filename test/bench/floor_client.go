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

	"warren/test/process"
)

// floorVariable makes this program the floor's server. It holds the folder for files.
const floorVariable = "BENCH_FLOOR_FOLDER"

type floorClient struct {
	running     *process.Process
	url, folder string
}

func startFloor(ctx context.Context, set setting) (server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	running, url, err := startListening(ctx, self, nil, []string{floorVariable + "=" + set.folder, "DATABASE_URL=" + set.databaseURL, "MODEL_URL=" + set.modelURL})
	return floorClient{running: running, url: url, folder: set.folder}, err
}

func (f floorClient) process() *process.Process { return f.running }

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
