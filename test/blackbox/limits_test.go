package blackbox

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/store/storetest"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

func costing(reply fake.Reply, usage fake.Usage) fake.Reply {
	reply.Usage = &usage
	return reply
}

func setLimit(admin *warrentest.User, request *warrenv1.SetLimitRequest) (path string) {
	var limit warrenv1.Limit
	admin.Must(http.MethodPut, "/limits", request, &limit)
	return "/limits/" + limit.GetId()
}

func TestUsageIsPricedAndBrokenDown(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada := server.Admin(), server.Member("ada")
		admin.Must(http.MethodPut, "/models/flag/terms", &warrenv1.ModelTerms{InputPrice: 2, CacheReadPrice: 0.5, OutputPrice: 10}, nil)
		agent := ada.NewAgent("")
		for i, user := range []*warrentest.Agent{agent, agent.Share(server.Member("bob"), "run"), agent} {
			model.Queue(costing(fake.Say("Hi."), fake.Usage{Input: 1_000_000, CacheRead: 400_000 * min(i, 1), Output: 100_000}))
			user.NewConversation().Ask("Hello")
		}
		report := func(as *warrentest.User, query string) (lines []string) {
			var usage warrenv1.GetUsageResponse
			as.Must(http.MethodGet, "/usage?from="+time.Now().AddDate(0, 0, -2).Format(time.DateOnly)+"&"+query, nil, &usage)
			for _, row := range append(usage.GetRows(), usage.GetTotal()) {
				lines = append(lines, fmt.Sprintf("%s %d %.2f", row.GetName(), row.GetCalls(), row.GetCost()))
			}
			return lines
		}

		require.Equal(t, []string{"ada 2 5.40", "bob 1 2.40", " 3 7.80"}, report(admin, "by=user"))
		require.Equal(t, []string{"Helper 2 5.40", " 2 5.40"}, report(ada, "by=agent&userId=me"))
		require.Equal(t, []string{"fake 3 7.80", " 3 7.80"}, report(ada, "by=model&agentId="+agent.ID))
		ada.Must(http.MethodPost, "/me/erase", &warrenv1.EraseDataRequest{Username: "ada"}, nil)
		require.Contains(t, report(ada, "userId=me"), " 2 5.40", "erasing resets no budget")
	})
}

func TestBudgetStopsARunBeforeItsNextModelCall(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada, bob := server.Admin(), server.Member("ada"), server.Member("bob")
		admin.Must(http.MethodPut, "/models/flag/terms", &warrenv1.ModelTerms{OutputPrice: 1000}, nil)
		agent := ada.NewAgent("")
		hers, his := agent.NewConversation(), agent.Share(bob, "run").NewConversation()
		tokens := &warrenv1.Amounts{Tokens: 1000}
		everyone := setLimit(admin, &warrenv1.SetLimitRequest{Everyone: true, Most: tokens})
		failure := func(c *warrentest.Conversation) string { return c.Ended(c.Send("Go")).Failure.GetMessage() }

		model.Queue(costing(write("a.md", "A"), fake.Usage{Input: 400, Output: 600}))
		require.Contains(t, failure(hers), "monthly budget for ada (1,000 tokens) is used up")
		require.Len(t, model.Requests(), 1)
		require.Equal(t, "A", agent.File("a.md"), "what was paid for is kept")
		model.Respond(func(fake.Request) fake.Reply { return costing(fake.Say("Hi."), fake.Usage{Input: 1, Output: 1}) })
		his.Ask("Everyone's limit is for each alone")
		setLimit(admin, &warrenv1.SetLimitRequest{UserId: ada.ID})
		hers.Ask("Her own replaces it")
		admin.Must(http.MethodDelete, everyone, nil, nil)

		group := setLimit(admin, &warrenv1.SetLimitRequest{GroupId: admin.NewGroup("Staff", ada, bob), Most: &warrenv1.Amounts{Cost: 0.5}})
		require.Contains(t, failure(his), "the group Staff (0.5 USD)")
		var limits warrenv1.ListMyLimitsResponse
		bob.Must(http.MethodGet, "/me/limits", nil, &limits)
		require.InDelta(t, 0.602, limits.GetLimits()[0].GetUsed().GetCost(), 1e-9)
		admin.Must(http.MethodDelete, group, nil, nil)

		setLimit(admin, &warrenv1.SetLimitRequest{AgentId: agent.ID, Most: tokens})
		require.Contains(t, failure(his), "this agent")
		bob.NewAgent("").NewConversation().Ask("Another agent")
	})
}

func TestQuotaStopsAWrite(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada, bob := server.Admin(), server.Member("ada"), server.Member("bob")
		agent, kib := ada.NewAgent("A."), strings.Repeat("x", 1024)
		his, quota := agent.Share(bob, "edit"), &warrenv1.Amounts{StorageBytes: 2048}
		refused := func(as *warrentest.Agent, path string) string {
			return as.Refused(http.StatusRequestEntityTooLarge, http.MethodPut, as.Path("/files/"+path), kib+"refused").Message
		}
		hers := setLimit(admin, &warrenv1.SetLimitRequest{UserId: ada.ID, Most: quota})
		agent.Put("knowledge/a.md", kib)

		require.Contains(t, refused(agent, "b.md"), "storage quota for ada (2.0 KiB)")
		require.Contains(t, refused(his, "knowledge/b.md"), "for ada", "a definition counts against its owner")
		agent.Publish()
		agent.Refused(http.StatusRequestEntityTooLarge, http.MethodPost, agent.Path("/fork"), "")
		model.Queue(write("b.md", kib), fake.Say("Full."))
		require.Contains(t, agent.NewConversation().Ask("Write").Results[0].GetText(), "storage quota")
		require.NotContains(t, agent.Entries(""), "b.md")
		require.Empty(t, filesHolding(t, server, "xrefused"))
		admin.Must(http.MethodDelete, hers, nil, nil)

		group := setLimit(admin, &warrenv1.SetLimitRequest{GroupId: admin.NewGroup("Staff", ada, bob), Most: quota})
		require.Contains(t, refused(his, "b.md"), "the group Staff")
		admin.Must(http.MethodDelete, group, nil, nil)
		setLimit(admin, &warrenv1.SetLimitRequest{AgentId: agent.ID, Most: quota})
		require.Contains(t, refused(his, "b.md"), "this agent")
		agent.Must(http.MethodDelete, agent.Path("/files/knowledge/a.md"), nil, nil)
		his.Put("b.md", kib)

		// Neither a gift nor history gets round it.
		setLimit(admin, &warrenv1.SetLimitRequest{UserId: bob.ID, Most: quota})
		gift := ada.NewAgent(kib)
		gift.Refused(http.StatusRequestEntityTooLarge, http.MethodPost, gift.Path("/transfer"), `{"userId":"`+bob.ID+`"}`)
		for i := range 17 {
			his.Put("b.md", kib[2:]+fmt.Sprintf("%02d", i))
		}
		require.Contains(t, refused(his, "b.md"), "with their history")
	})
}

// throttled calls until it is refused. A minute may turn meanwhile, which lets as many through again.
func throttled(t *testing.T, most int, call func(i int) error) *client.Error {
	t.Helper()
	for i := range 2*most + 2 {
		if refusal, ok := errors.AsType[*client.Error](call(i)); ok {
			require.GreaterOrEqual(t, i, most)
			require.Equal(t, http.StatusTooManyRequests, refusal.Status)
			require.InDelta(t, 30.5, refusal.RetryAfter, 29.5)
			return refusal
		}
	}
	require.FailNow(t, "never refused")
	return nil
}

func TestRateLimitsSayWhenToComeBack(t *testing.T) {
	t.Parallel()
	redis := servers.Redis(t).Start().URL + "?read_timeout=" + warrentest.Patience.String()
	args := []string{"--database-url", storetest.PostgresURL(t), "--redis-url", redis, "--max-requests=30"}
	server := warrentest.Start(t, warrentest.Options{Args: args})
	admin, ada, urls := server.Admin(), server.Member("ada"), []string{server.URL, server.Replica()}
	setLimit(admin, &warrenv1.SetLimitRequest{Everyone: true, MessagesPerMinute: 3})
	messages := ada.NewAgent("").NewConversation().Path("/messages")
	var created warrenv1.User
	admin.Must(http.MethodPost, "/service-accounts", &warrenv1.CreateServiceAccountRequest{Username: "ci"}, &created)
	program, _ := admin.NewToken(created.GetId(), "read")

	require.Contains(t, throttled(t, 3, func(i int) error {
		return ada.Via(t, urls[i%2]).Call(t.Context(), http.MethodPost, messages, &warrenv1.SendMessageRequest{Text: "Hi"}, nil)
	}).Message, "3 messages a minute")
	// It has made one request already, to learn who it is.
	require.Contains(t, throttled(t, 29, func(i int) error {
		return program.Via(t, urls[i%2]).Call(t.Context(), http.MethodGet, "/me", nil, nil)
	}).Message, "30 requests a minute")
	me(admin)
}

func TestStoppingAnAnswerIsNotFree(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin := server.Admin()
		conversation, text := admin.NewAgent("").NewConversation(), strings.Repeat("word", 1000)
		slow, _ := held(fake.Say(text, "."), 1)
		model.Queue(slow)
		runID := conversation.Send("Go")
		conversation.Watch(0).Previewed(text)

		admin.Must(http.MethodPost, "/runs/"+runID+"/cancel", nil, nil)

		conversation.Ended(runID)
		var usage warrenv1.GetUsageResponse
		admin.Must(http.MethodGet, "/usage", nil, &usage)
		require.Equal(t, "1 1000", fmt.Sprint(usage.GetTotal().GetCalls(), usage.GetTotal().GetOutputTokens()))
		require.Positive(t, usage.GetTotal().GetInputTokens())
	})
}
