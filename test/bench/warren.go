package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/test/process"
)

const password = "for the benchmark"

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}, Timeout: time.Minute}

type warrenServer struct {
	running *process.Process
	client  client.Client
}

func startWarren(ctx context.Context, set setting) (server, error) {
	running, url, err := startListening(ctx, set.warren,
		[]string{"serve", "--listen=127.0.0.1:0", "--data", set.folder, "--database-url", set.databaseURL, "--admin-password", password},
		[]string{"WARREN_MODEL=openai:fake", "OPENAI_BASE_URL=" + set.modelURL})
	return warrenServer{running: running, client: client.Client{URL: url, HTTP: httpClient}}, err
}

func startListening(ctx context.Context, program string, args, env []string) (*process.Process, string, error) {
	running, err := process.Start(program, args, env)
	if err != nil {
		return nil, "", err
	}
	ready, err := running.Await(ctx, `ready at (\S+)\n`)
	if err != nil {
		running.Kill()
		return nil, "", err
	}
	return running, ready[1], nil
}

func (s warrenServer) process() *process.Process { return s.running }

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
	var conversation warrenv1.Conversation
	if err := u.Call(ctx, http.MethodPost, "/agents/"+u.agentID+"/conversations", nil, &conversation); err != nil {
		return "", 0, err
	}
	stream, err := u.Watch(ctx, conversation.GetId(), 0)
	if err != nil {
		return "", 0, err
	}
	defer stream.Close()
	sent := time.Now()
	if err := u.Call(ctx, http.MethodPost, "/conversations/"+conversation.GetId()+"/messages", &warrenv1.SendMessageRequest{Text: path}, nil); err != nil {
		return "", 0, err
	}
	for {
		item, err := stream.Next()
		if err != nil {
			return "", 0, err
		}
		finished := item.GetEvent().GetAssistantMessage().GetParts()
		for _, part := range append(item.GetPreview().GetDeltas(), finished...) {
			if firstToken == 0 && part.GetText() != "" {
				firstToken = time.Since(sent)
			}
		}
		for _, part := range finished {
			answer += part.GetText()
		}
		switch ended := item.GetEvent().GetRunEnded(); {
		case ended == nil:
		case ended.GetStatus() != "completed":
			return "", 0, fmt.Errorf("the run ended with %v", ended)
		default:
			return answer, firstToken, nil
		}
	}
}

func (u warrenUser) file(ctx context.Context, path string) (string, error) {
	content, _, err := u.Raw(ctx, http.MethodGet, client.FilePath(u.agentID, path), nil)
	return string(content), err
}
