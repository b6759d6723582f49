package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

// floorVariable makes this program the floor's server.
const floorVariable = "BENCH_FLOOR"

func startFloor(ctx context.Context, in *installation) (server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return in.startPlain(ctx, self, floorVariable+"=1")
}

// floor is the least program that relays the two model streams and makes the
// same things durable at the same moments: the conversation, the message, the
// call, the file with its result, and the answer. It checks nothing.
type floor struct {
	db               *pgxpool.Pool
	folder, modelURL string
}

func serveFloor() error {
	ctx := context.Background()
	db, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL")+"&pool_max_conns="+os.Getenv("CONNECTIONS"))
	if err != nil {
		return err
	}
	if _, err := db.Exec(ctx, "CREATE TABLE IF NOT EXISTS events (conversation TEXT, seq INTEGER, body TEXT, PRIMARY KEY (conversation, seq))"); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("ready at http://%s\n", listener.Addr())
	f := floor{db: db, folder: os.Getenv("FOLDER"), modelURL: os.Getenv("MODEL_URL")}
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := f.turn(w, r); err != nil {
			fmt.Fprint(w, err) // That makes the answer wrong, which fails the benchmark.
		}
	}))
}

func (f floor) turn(w http.ResponseWriter, r *http.Request) error {
	ctx, conversation := r.Context(), rand.Text()
	commit := func(seq int, body string) error {
		_, err := f.db.Exec(ctx, "INSERT INTO events VALUES ($1, $2, $3)", conversation, seq, body)
		return err
	}
	text, err := io.ReadAll(r.Body)
	if err := errors.Join(err, commit(0, ""), commit(1, string(text))); err != nil {
		return err
	}
	messages := fmt.Sprintf(`{"role":"user","content":%q}`, text)
	arguments, err := f.ask(ctx, messages, func(string) {})
	var call struct{ Path, Content string }
	if err := errors.Join(err, commit(2, arguments), json.Unmarshal([]byte(arguments), &call)); err != nil {
		return err
	}
	if err := errors.Join(f.write(path.Base(call.Path), call.Content), commit(3, call.Path)); err != nil {
		return err
	}
	messages += fmt.Sprintf(`,{"role":"assistant","tool_calls":[{"id":"1","type":"function","function":{"name":"write_file","arguments":%q}}]}`, arguments) +
		`,{"role":"tool","tool_call_id":"1","content":"done"}`
	flushed := false
	answer, err := f.ask(ctx, messages, func(chunk string) {
		fmt.Fprint(w, chunk)
		if !flushed {
			w.(http.Flusher).Flush()
			flushed = true
		}
	})
	return errors.Join(err, commit(4, answer))
}

// ask returns the text of an answer, or the arguments of its call.
func (f floor) ask(ctx context.Context, messages string, relay func(string)) (string, error) {
	body := `{"model":"fake","stream":true,"tools":[{"type":"function","function":{"name":"write_file","parameters":{"type":"object"}}}],"messages":[` + messages + `]}`
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.modelURL+"/chat/completions", strings.NewReader(body))
	if err != nil {
		return "", err
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var whole strings.Builder
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		var chunk struct {
			Choices []struct {
				Delta struct {
					Content   string
					ToolCalls []struct{ Function struct{ Arguments string } } `json:"tool_calls"`
				}
			}
		}
		if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); !ok || json.Unmarshal(data, &chunk) != nil || len(chunk.Choices) == 0 {
			continue
		}
		delta := chunk.Choices[0].Delta
		if delta.Content != "" {
			relay(delta.Content)
			whole.WriteString(delta.Content)
		}
		for _, call := range delta.ToolCalls {
			whole.WriteString(call.Function.Arguments)
		}
	}
	return whole.String(), lines.Err()
}

func (f floor) write(name, content string) error {
	file, err := os.Create(filepath.Join(f.folder, name))
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	folder, err := os.Open(f.folder)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
