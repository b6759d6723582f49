package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
)

const password = "for the benchmark"

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}, Timeout: time.Minute}

type warrenServer struct {
	client client.Client
}

func newWarrenServer(url string) warrenServer {
	return warrenServer{client: client.Client{URL: url, HTTP: httpClient}}
}

func startServe(ctx context.Context, in *installation) (server, error) {
	url, err := in.startWarren(ctx, "serve", "--data", in.folder)
	return newWarrenServer(url), err
}

// startWarren runs one of Warren's commands, and returns where it listens.
func (in *installation) startWarren(ctx context.Context, args ...string) (string, error) {
	env := []string{"WARREN_DATABASE_URL=" + in.databaseURL, "WARREN_ADMIN_PASSWORD=" + password, "WARREN_MODEL=openai:fake", "OPENAI_BASE_URL=" + in.modelURL}
	return in.own.start(ctx, readyAt, in.warren, append(args, "--listen=127.0.0.1:0"), slices.Concat(env, in.env, in.warrenEnv))
}

func (s warrenServer) newUser(ctx context.Context, name string) (user, error) {
	admin, err := s.client.Login(ctx, "admin", password)
	if err != nil {
		return nil, err
	}
	if err := admin.Call(ctx, http.MethodPost, "/users", &warrenv1.CreateUserRequest{Username: name, Password: password}, nil); err != nil {
		return nil, err
	}
	member, err := s.client.Login(ctx, name, password)
	if err != nil {
		return nil, err
	}
	var agent warrenv1.Agent
	err = member.Call(ctx, http.MethodPost, "/agents", &warrenv1.CreateAgentRequest{Name: "Benchmark"}, &agent)
	return warrenUser{Client: member, agentID: agent.GetId()}, err
}

type warrenUser struct {
	client.Client
	agentID string
}

func (u warrenUser) turn(ctx context.Context, path string) (answer string, firstToken time.Duration, err error) {
	// The others make their conversation within their one request, so Warren's counts too.
	sent := time.Now()
	thread, err := u.newThread(ctx)
	if err != nil {
		return "", 0, err
	}
	answer, err = thread.ask(ctx, path, func() { firstToken = time.Since(sent) })
	return answer, firstToken, err
}

func (u warrenUser) file(ctx context.Context, path string) (string, error) {
	content, _, err := u.Raw(ctx, http.MethodGet, client.FilePath(u.agentID, path), nil)
	return string(content), err
}

// checkJournals requires a stored conversation with the whole answer for each turn.
func checkJournals(ctx context.Context, users []*tally) error {
	for _, done := range users {
		u := done.user.(warrenUser)
		conversations, err := client.List(ctx, u.Client, "/agents/"+u.agentID+"/conversations", nil, (*warrenv1.ListConversationsResponse).GetConversations, len(done.paths)+1)
		if err != nil {
			return err
		}
		if len(conversations) != len(done.paths) {
			return fmt.Errorf("%d conversations for %d turns", len(conversations), len(done.paths))
		}
		for _, conversation := range conversations {
			history, _, err := u.Raw(ctx, http.MethodGet, "/conversations/"+conversation.GetId()+"/history", nil)
			if err != nil {
				return err
			}
			if !strings.Contains(string(history), standardAnswer) {
				return fmt.Errorf("conversation %s lacks its answer", conversation.GetId())
			}
		}
	}
	return nil
}
