package scripts_test

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"
	"time"
)

const (
	warrenStub = `if [ "$1" = default-model ]; then echo "$WARREN_MODEL"; exit; fi
echo "$* $WARREN_MODEL"
exec cat`
	llamaStub = `if [ "$1" = --help ]; then echo --cache-ram; exit; fi
`
)

func TestRunStartsWarrenWhateverBecomesOfTheModel(t *testing.T) {
	tests := map[string]struct{ env, said, served string }{
		"provider":     {"WARREN_MODEL=openai:gpt", "Using openai:gpt", "serve --data .data openai:gpt"},
		"none wanted":  {"LOCAL_MODEL=none", "", "serve --data .data"},
		"not on hub":   {"LOCAL_MODEL=maker/other/other.gguf", "404", "serve --data .data"},
		"no such file": {"LOCAL_MODEL=./missing.gguf", "neither a file", "serve --data .data"},
		"unreadable":   {"LOCAL_MODEL=~/go.work", "llama-server stopped: error: not a model", "serve --data .data"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			c := newCheckout(t, hub(t, inTurn()), test.env)
			c.stub("bin/warren", warrenStub)
			c.stub(".tools/bin/llama-server", llamaStub+"echo error: not a model; exit 1")
			got := c.run("run")
			got.want(t, 0, test.said)
			if got.stdout != test.served {
				t.Errorf("Warren got %q, want %q", got.stdout, test.served)
			}
		})
	}
}

func TestRunStopsTheModelWithWarren(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			// The stand-in for llama-server holds a request open for as long as it lives.
			started, stopped := make(chan struct{}), make(chan struct{})
			mux := http.NewServeMux()
			mux.HandleFunc("/health", func(http.ResponseWriter, *http.Request) { <-started })
			mux.HandleFunc("/alive", func(_ http.ResponseWriter, r *http.Request) {
				close(started)
				select {
				case <-r.Context().Done():
					close(stopped)
				case <-t.Context().Done():
				}
			})
			llama := httptest.NewServer(mux)
			t.Cleanup(llama.Close)

			c := newCheckout(t, hub(t, serve(weights)), "LOCAL_MODEL="+modelName)
			c.stub("bin/warren", warrenStub)
			c.stub(".tools/bin/llama-server", llamaStub+"echo listening on "+llama.URL+"; exec curl -s "+llama.URL+"/alive")

			cmd := c.command("run")
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			if _, err := cmd.StdinPipe(); err != nil { // Warren's stand-in runs while this is open.
				t.Fatal(err)
			}
			stdout, err := cmd.StdoutPipe()
			if err != nil {
				t.Fatal(err)
			}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			if line, err := bufio.NewReader(stdout).ReadString('\n'); line != "serve --data .data llamacpp:tiny\n" {
				t.Fatalf("Warren got %q: %v", line, err)
			}

			// A terminal signals the whole group.
			if err := syscall.Kill(-cmd.Process.Pid, signal); err != nil {
				t.Fatal(err)
			}
			_ = cmd.Wait() // It reports the signal.
			select {
			case <-stopped:
			case <-time.After(time.Minute):
				t.Fatal("llama-server outlived Warren")
			}
		})
	}
}
