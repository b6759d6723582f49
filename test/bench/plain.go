package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// plainServer is the floor or a peer. A POST to /USER has a message as its body,
// and gets the answer's text as it comes. Files go straight into one folder.
type plainServer struct {
	url, folder string
}

func (in *installation) startPlain(ctx context.Context, program string, env ...string) (server, error) {
	url, err := in.own.start(ctx, readyAt, program, nil,
		append(env, "FOLDER="+in.folder, "DATABASE_URL="+in.databaseURL, "MODEL_URL="+in.modelURL, "CONNECTIONS=16"))
	return plainServer{url: url, folder: in.folder}, err
}

func (s plainServer) newUser(_ context.Context, name string) (user, error) {
	return plainUser{url: s.url + "/" + name, folder: s.folder}, nil
}

type plainUser struct {
	url, folder string
}

func (u plainUser) turn(ctx context.Context, path string) (string, time.Duration, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, u.url, strings.NewReader(path))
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
		return "", 0, fmt.Errorf("no answer: %w", err)
	}
	firstToken := time.Since(sent)
	answer, err := io.ReadAll(body)
	return string(answer), firstToken, err
}

func (u plainUser) file(_ context.Context, name string) (string, error) {
	content, err := os.ReadFile(filepath.Join(u.folder, path.Base(name)))
	return string(content), err
}

// checkKept fails a plain server that was cheap because it stored no conversation.
// It knows no schema: each turn's message must be in some row, and so must as many answers.
func checkKept(ctx context.Context, databaseURL string, users []*tally) error {
	stored, err := dump(ctx, databaseURL)
	if err != nil {
		return err
	}
	messages := map[string]bool{}
	for _, path := range notePath.FindAll(stored, -1) {
		messages[string(path)] = true
	}
	turns := 0
	for _, u := range users {
		turns += len(u.paths)
		for _, path := range u.paths {
			if !messages[path] {
				return fmt.Errorf("the message %s is not in the database", path)
			}
		}
	}
	if answers := bytes.Count(stored, []byte(strings.TrimSpace(standardAnswer))); answers < turns {
		return fmt.Errorf("the database has %d answers for %d turns", answers, turns)
	}
	return nil
}

// dump returns every row of every table, in the format that leaves text and bytes as they are.
func dump(ctx context.Context, databaseURL string) ([]byte, error) {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	var tables []string
	if err := conn.QueryRow(ctx, "SELECT array_agg(relid::regclass::text) FROM pg_stat_user_tables").Scan(&tables); err != nil {
		return nil, err
	}
	var rows bytes.Buffer
	for _, table := range tables {
		if _, err := conn.PgConn().CopyTo(ctx, &rows, "COPY (TABLE "+table+") TO STDOUT (FORMAT binary)"); err != nil {
			return nil, err
		}
	}
	return rows.Bytes(), nil
}
