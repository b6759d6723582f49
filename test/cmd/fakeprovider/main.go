// Command fakeprovider runs the fake model provider for tests that are not
// written in Go. The first line that it prints is its base URL, which ends in
// /v1. It runs until it is interrupted or terminated.
//
// It is scripted over HTTP, at the root of the same address. Everything is per
// model name (URL-encoded), so tests that use different names can run in parallel:
//
//	POST /control/{model}/replies   queue a JSON list of replies
//	PUT  /control/{model}/default   set the reply for when the queue is empty
//	POST /control/{model}/release   release the oldest hold, reached or not
//	GET  /control/{model}/requests  list the requests so far
//
// Replies and requests are the JSON forms of [fakeprovider.Reply] and
// [fakeprovider.Request]. For example:
//
//	{"reasoning": ["Let me look."], "calls": [{"name": "read_file", "arguments": "{\"path\":\"a.md\"}"}]}
//	{"text": ["Half ", "an answer."], "hold": {}, "after": 1}
//	{"error": {"status": 401, "message": "Wrong key."}}
//
// Connection tests are answered without a script.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"warren/test/fakeprovider"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	listen := flag.String("listen", "127.0.0.1:0", "address to listen on")
	key := flag.String("key", "", "the only API key to accept (default: any)")
	dialect := flag.String("dialect", "", "id of the provider to imitate (default: OpenAI and Anthropic)")
	noLog := flag.Bool("no-log", false, "keep no requests, for benchmarks")
	flag.Parse()
	if *dialect != "" && !fakeprovider.Dialect(*dialect).Known() {
		return fmt.Errorf("unknown dialect %q", *dialect)
	}
	opts := []fakeprovider.Option{fakeprovider.RequireKey(*key), fakeprovider.As(fakeprovider.Dialect(*dialect))}
	if *noLog {
		opts = append(opts, fakeprovider.WithoutLog())
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := fakeprovider.Listen(*listen, opts...)
	if err != nil {
		return err
	}
	defer server.Close()
	addControl(server)
	fmt.Println(server.URL)
	<-ctx.Done()
	return nil
}
