package channels

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newFeishu(t *testing.T, transport string) *feishu {
	frameType, err := feishuFrameType()
	require.NoError(t, err)
	s, routes := &feishu{transport: transport, frameType: frameType, pinged: make(chan struct{}, 1)}, http.NewServeMux()
	routes.HandleFunc("POST /callback/ws/endpoint", s.serveEndpoint)
	routes.HandleFunc("GET /ws/v2", s.serveConnection)
	routes.HandleFunc("POST /open-apis/auth/v3/tenant_access_token/internal", s.serveToken)
	for pattern, serve := range map[string]http.HandlerFunc{
		"GET bot/v3/info": func(answer http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(answer, `{"code":0,"bot":{"open_id":"ou_warren"}}`)
		},
		"GET tenant/v2/tenant/query": func(answer http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(answer, `{"code":0,"data":{"tenant":{"tenant_key":"ours"}}}`)
		},
		"GET contact/v3/users/{id}": func(answer http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(answer, `{"code":0,"data":{"user":{"name":%q}}}`, strings.ToUpper(strings.TrimPrefix(r.PathValue("id"), "ou_")))
		},
		"POST im/v1/messages/{id}/reactions": func(answer http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			assert.JSONEq(t, `{"reaction_type":{"emoji_type":"Typing"}}`, string(body))
			s.showed(strings.TrimPrefix(r.PathValue("id"), "om_"))
			fmt.Fprintf(answer, `{"code":0,"data":{"reaction_id":"on-%s"}}`, r.PathValue("id"))
		},
		"DELETE im/v1/messages/{id}/reactions/{reaction}": func(answer http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "on-"+r.PathValue("id"), r.PathValue("reaction"))
			s.hid(strings.TrimPrefix(r.PathValue("id"), "om_"))
			fmt.Fprint(answer, `{"code":0,"data":{}}`)
		},
		"GET im/v1/messages/{id}/resources/{key}": s.serveResource,
		"POST im/v1/messages":                     s.serveMessage,
		"POST im/v1/messages/{id}/reply":          s.serveMessage,
		"POST im/v1/images":                       s.serveImage,
		"POST im/v1/files":                        s.serveFile,
	} {
		routes.HandleFunc(strings.Replace(pattern, " ", " /open-apis/", 1), func(answer http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer t-"+s.goodToken() {
				feishuError(answer, http.StatusBadRequest, 99991663)
				return
			}
			serve(answer, r)
		})
	}
	s.wall = newWall(t, routes)
	return s
}

func feishuError(answer http.ResponseWriter, status, code int) {
	answer.WriteHeader(status)
	fmt.Fprintf(answer, `{"code":%d,"msg":"no"}`, code)
}

func (s *feishu) serveToken(answer http.ResponseWriter, r *http.Request) {
	var asked map[string]string
	s.wellFormed(json.NewDecoder(r.Body).Decode(&asked))
	if asked["app_id"] != feishuApp || asked["app_secret"] != feishuSecret {
		feishuError(answer, http.StatusOK, 10014)
		return
	}
	fmt.Fprintf(answer, `{"code":0,"tenant_access_token":"t-%s","expire":7200}`, s.issue())
}

func (s *feishu) serveResource(answer http.ResponseWriter, r *http.Request) {
	s.fetches.Add(1)
	prefix, _, _ := strings.Cut(r.PathValue("key"), "_")
	assert.Equal(s.t, map[string]string{"img": "image", "file": "file"}[prefix], r.FormValue("type"))
	_, known := s.places.Load(r.PathValue("id"))
	assert.True(s.t, known)
	content, _ := s.files.Load(r.PathValue("key"))
	fmt.Fprint(answer, content)
}

func (s *feishu) serveImage(answer http.ResponseWriter, r *http.Request) {
	key := "img_" + rand.Text()
	s.uploads.Store(key, post{file: shownPicture, content: s.formFile(r, "image").content})
	assert.Equal(s.t, "message", r.FormValue("image_type"))
	fmt.Fprintf(answer, `{"code":0,"data":{"image_key":%q}}`, key)
}

func (s *feishu) serveFile(answer http.ResponseWriter, r *http.Request) {
	key, content := "file_"+rand.Text(), s.formFile(r, "file").content
	s.uploads.Store(key, post{file: r.FormValue("file_name"), content: content})
	assert.NotEmpty(s.t, content)
	assert.Equal(s.t, "stream", r.FormValue("file_type"))
	fmt.Fprintf(answer, `{"code":0,"data":{"file_key":%q}}`, key)
}

func (s *feishu) serveMessage(answer http.ResponseWriter, r *http.Request) {
	var sent struct {
		To            string `json:"receive_id"`
		Type          string `json:"msg_type"`
		InThread      bool   `json:"reply_in_thread"`
		Content, UUID string
	}
	body, _ := io.ReadAll(r.Body)
	s.wellFormed(json.Unmarshal(body, &sent))
	assert.LessOrEqual(s.t, len(body), 30000)
	assert.LessOrEqual(s.t, len(sent.UUID), 50)
	p, parent := s.shown(sent.Type, sent.Content), r.PathValue("id")
	if code, gone := s.gone.Load(parent); gone {
		feishuError(answer, http.StatusBadRequest, code.(int))
		return
	}
	switch place, isReply := s.places.Load(parent); {
	case isReply:
		p.recipient, p.room, p.thread, p.replyTo = place.(post).recipient, place.(post).room, place.(post).thread, strings.TrimPrefix(parent, "om_")
		assert.Equal(s.t, p.thread != "", sent.InThread)
	case r.URL.Query().Get("receive_id_type") == "chat_id":
		p.room = strings.TrimPrefix(sent.To, "oc_")
	default:
		assert.Equal(s.t, "open_id", r.URL.Query().Get("receive_id_type"))
		p.recipient = strings.TrimPrefix(sent.To, "ou_")
	}
	switch p.id = sent.UUID; s.record(r, p) {
	case throttled:
		answer.Header().Set("x-ogw-ratelimit-reset", fmt.Sprint(retryAfter.Seconds()))
		feishuError(answer, http.StatusTooManyRequests, 99991400)
	case broken:
		answer.WriteHeader(http.StatusBadGateway)
	case declined:
		feishuError(answer, http.StatusOK, 230020)
	case rejected:
		feishuError(answer, http.StatusBadRequest, 230022)
	default:
		fmt.Fprint(answer, `{"code":0,"data":{"message_id":"om_new"}}`)
	}
}

// shown returns what a message's content would show.
func (s *feishu) shown(kind, content string) post {
	if kind == "post" {
		var rich map[string]struct {
			Content [1][1]struct{ Tag, Text string }
		}
		s.wellFormed(json.Unmarshal([]byte(content), &rich))
		only := rich["zh_cn"].Content[0][0]
		assert.Equal(s.t, "md", only.Tag)
		assert.NotRegexp(s.t, `!\[.*\]\(`, only.Text, "a picture needs the key of an upload")
		return post{wire: only.Text, text: visible(only.Text)}
	}
	var keys map[string]string
	s.wellFormed(json.Unmarshal([]byte(content), &keys))
	found, _ := s.uploads.Load(keys[kind+"_key"])
	upload, known := found.(post)
	assert.True(s.t, known, content)
	return upload
}
