// Command provider is the model of the deployment tests. It needs no control
// port, since a message is its own script:
//
//	run: COMMAND   executes the command, and answers with what the tool returned
//	stall: NAME    stops mid-answer until the caller goes away, the first time it is seen
//
// Every answer starts with the caller's IP address and a space, which tells runners apart.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"net"
	"net/http"
	"regexp"
	"sync"
	"time"

	fake "warren/test/fakeprovider"
)

const callerHeader = "Caller"

var (
	script  = regexp.MustCompile(`(?m)\b(run|stall): (.+)$`)
	stalled sync.Map
)

func main() {
	listen := flag.String("listen", ":8000", "address to listen on")
	key := flag.String("key", "", "the only API key to accept")
	flag.Parse()
	provider, err := fake.Listen("127.0.0.1:0", fake.RequireKey(*key), fake.WithoutLog())
	if err != nil {
		log.Fatal(err)
	}
	provider.Respond(respond)
	server := http.Server{Addr: *listen, ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, _, _ := net.SplitHostPort(r.RemoteAddr)
		r.Header.Set(callerHeader, caller)
		provider.Mux.ServeHTTP(w, r)
	})}
	log.Fatal(server.ListenAndServe())
}

func respond(request fake.Request) fake.Reply {
	caller := request.Header.Get(callerHeader) + " "
	if results := request.Last().Results; len(results) > 0 {
		return fake.Say(caller, results[0].Text)
	}
	reply := fake.Say(caller, "answers.")
	switch step := script.FindStringSubmatch(request.UserText()); {
	case step == nil, len(request.Tools) == 0:
	case step[1] == "run":
		arguments, _ := json.Marshal(map[string]string{"command": step[2]})
		return fake.CallTool("execute", string(arguments))
	default:
		if _, again := stalled.LoadOrStore(step[2], true); !again {
			reply.After, reply.Hold = 1, fake.NewHold()
		}
	}
	return reply
}
