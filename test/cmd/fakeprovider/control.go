package main

import (
	"encoding/json"
	"net/http"
	"sync"

	"warren/test/fakeprovider"
)

type control struct {
	server *fakeprovider.Server

	mu       sync.Mutex
	defaults map[string]fakeprovider.Reply
	holds    map[string][]*fakeprovider.Hold
}

func addControl(server *fakeprovider.Server) {
	c := &control{server: server, defaults: map[string]fakeprovider.Reply{}, holds: map[string][]*fakeprovider.Hold{}}
	server.Respond(c.respond)
	server.Mux.HandleFunc("POST /control/{model}/replies", c.queue)
	server.Mux.HandleFunc("PUT /control/{model}/default", c.setDefault)
	server.Mux.HandleFunc("POST /control/{model}/release", c.release)
	server.Mux.HandleFunc("GET /control/{model}/requests", c.requests)
}

func (c *control) respond(req fakeprovider.Request) fakeprovider.Reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	if reply, ok := c.defaults[req.Model]; ok {
		return reply
	}
	return fakeprovider.Unscripted(req)
}

func (c *control) queue(w http.ResponseWriter, r *http.Request) {
	var replies []fakeprovider.Reply
	if !decode(w, r, &replies) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.noteHolds(r.PathValue("model"), replies...)
	c.server.QueueFor(r.PathValue("model"), replies...)
}

func (c *control) setDefault(w http.ResponseWriter, r *http.Request) {
	var reply fakeprovider.Reply
	if !decode(w, r, &reply) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.noteHolds(r.PathValue("model"), reply)
	c.defaults[r.PathValue("model")] = reply
}

func (c *control) noteHolds(model string, replies ...fakeprovider.Reply) {
	for _, reply := range replies {
		if reply.Hold != nil {
			c.holds[model] = append(c.holds[model], reply.Hold)
		}
	}
}

// release counts holds whose client has gone too, so that which one it frees
// does not depend on timing.
func (c *control) release(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	model := r.PathValue("model")
	if len(c.holds[model]) == 0 {
		http.Error(w, "this model has no hold to release", http.StatusConflict)
		return
	}
	c.holds[model][0].Release()
	c.holds[model] = c.holds[model][1:]
}

func (c *control) requests(w http.ResponseWriter, r *http.Request) {
	requests := []fakeprovider.Request{}
	for _, req := range c.server.Requests() {
		if req.Model == r.PathValue("model") {
			requests = append(requests, req)
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(requests); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

// decode refuses unknown fields, so that a slip in a script fails where it is made.
func decode(w http.ResponseWriter, r *http.Request, into any) bool {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return false
	}
	return true
}
