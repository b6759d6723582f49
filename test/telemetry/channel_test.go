package telemetry

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func (c *cluster) channel(t *testing.T) {
	// The reply is held, and then refused for good. The apology for it is taken.
	reached, refuse := make(chan struct{}), make(chan struct{})
	vendor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("traceparent"))
		if strings.HasSuffix(r.Header.Get(standardwebhooks.HeaderWebhookID), "-apology") {
			return
		}
		select {
		case reached <- struct{}{}:
		case <-refuse:
		case <-t.Context().Done():
		}
		select {
		case <-refuse:
		case <-t.Context().Done():
		}
		w.WriteHeader(http.StatusGone)
	}))
	t.Cleanup(vendor.Close)
	admin := c.admin(t)
	admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: vendor.URL, Private: true}, nil)
	agent := admin.NewAgent(canary)
	config := &warrenv1.ChannelConfig{Name: canary, Guests: "anyone", Settings: map[string]string{"replyUrl": vendor.URL + "/quokka"}}
	var saved warrenv1.SavedChannel
	agent.Must(http.MethodPost, agent.Path("/channels"), &warrenv1.CreateChannelRequest{Kind: "webhook", Config: config}, &saved)
	c.model.Queue(fake.Say(canary))
	c.postEvent(t, &saved, `{"sender":{"id":"quokka","name":"quokka"},"text":"quokka"}`)

	warrentest.Await(t, "the reply", reached)
	var system warrenv1.System
	admin.Must(http.MethodGet, "/system", nil, &system)
	waiting := map[string]int32{}
	for _, queue := range system.GetChatQueues() {
		waiting[queue.GetBox()] = queue.GetMessages()
	}
	assert.Equal(t, map[string]int32{"inbox": 0, "outbox": 1}, waiting)
	assert.Contains(t, c.runner.metrics(t), `warren_chat_messages_waiting{box="outbox"} 1`+"\n")
	close(refuse)

	refused := c.await(t, "the refused reply", func(all spans) spans {
		return all.named("deliver reply").where(func(s span) bool { return s.attribute("error.type") == "not_taken" })
	})[0]
	names, _ := c.wholeTrace(t, refused, "warren-runner chat fake").ancestry(refused)
	assert.Equal(t, []string{"warren-connector deliver reply", claim, "warren-connector handle message", "warren-connector POST /hooks/{channel}"}, names)

	admin.Must(http.MethodGet, "/system", nil, &system)
	require.Len(t, system.GetFailedJobs(), 1)
	failed := system.GetFailedJobs()[0]
	assert.Equal(t, []string{"delivery", "not_taken", agent.ID}, []string{failed.GetKind(), failed.GetCause(), failed.GetAgentId()})
	assert.False(t, failed.GetRetriable())
	assert.Contains(t, c.runner.metrics(t), `warren_jobs_failing{kind="delivery"} 1`+"\n")
	assert.Contains(t, c.connector.metrics(t), `warren_http_requests_total{code="200",method="POST",route="/hooks/{channel}"} 1`+"\n")
}

func (c *cluster) postEvent(t *testing.T, to *warrenv1.SavedChannel, body string) {
	signer, err := standardwebhooks.NewWebhook(to.GetSecrets()["secret"])
	require.NoError(t, err)
	now := time.Now()
	signature, err := signer.Sign(canary, now, []byte(body))
	require.NoError(t, err)
	request, err := http.NewRequestWithContext(warrentest.Context(t), http.MethodPost, "http://"+c.connector.address+"/hooks/"+to.GetId(), strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set(standardwebhooks.HeaderWebhookID, canary)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
}
