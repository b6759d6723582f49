package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"sync"
	"time"
)

// drawlVariable makes this program the drawl: a model whose answers last until it is asked to end them. Its value is the time between chunks.
// It is a process of its own, since no one process may have a socket for each of its streams and each watcher.
const drawlVariable = "BENCH_DRAWL"

// endsPerSecond spreads the ends, as answers that began at different times have them.
const endsPerSecond = 200

func serveDrawl() error {
	interval, err := time.ParseDuration(os.Getenv(drawlVariable))
	if err != nil {
		return err
	}
	ends := make(chan struct{})
	mux := http.NewServeMux()
	mux.HandleFunc("POST /chat/completions", func(w http.ResponseWriter, r *http.Request) { drawl(w, r, interval, ends) })
	var ending sync.Once
	mux.HandleFunc("POST /end", func(http.ResponseWriter, *http.Request) {
		go ending.Do(func() {
			for range time.Tick(time.Second / endsPerSecond) {
				ends <- struct{}{}
			}
		})
	})
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("ready at http://%s\n", listener.Addr())
	return http.Serve(listener, mux)
}

// drawl sends the standard answer over and over, a chunk at a time. When its turn to end has come, it finishes the one that it is in at once.
func drawl(w http.ResponseWriter, r *http.Request, interval time.Duration, ends <-chan struct{}) {
	_, _ = io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", "text/event-stream")
	pace, slow := time.Tick(interval), true
	for i := 0; slow || i%len(chunks) > 0; i++ {
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":%q}}]}\n\n", chunks[i%len(chunks)])
		if !slow {
			continue
		}
		_ = http.NewResponseController(w).Flush() // If the client has left, its context ends.
		select {
		case <-pace:
		case <-ends:
			slow = false
		case <-r.Context().Done():
			return
		}
	}
	fmt.Fprint(w, `data: {"choices":[{"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":2000,"completion_tokens":100}}`+"\n\n")
}
