package blackbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// untilFound searches until the hits are these, since vectors are made in the background.
func untilFound(t *testing.T, agent *warrentest.Agent, query string, hits ...string) {
	t.Helper()
	untilEqual(t, hits, func() []string { return searchFor(agent, query) })
}

func untilEqual(t *testing.T, want []string, get func() []string) {
	t.Helper()
	ticks, deadline := time.Tick(50*time.Millisecond), time.Now().Add(warrentest.Patience)
	for got := get(); !slices.Equal(want, got); got = get() {
		if (<-ticks).After(deadline) {
			require.Equal(t, want, got)
		}
	}
}

func addEmbedder(admin *warrentest.User, server *fake.Server, name string) string {
	var created warrenv1.Model
	admin.Must(http.MethodPost, "/models", &warrenv1.CreateModelRequest{
		Config: &warrenv1.ModelConfig{Provider: "openai", Model: name, BaseUrl: server.URL, Embeds: true},
	}, &created)
	return created.GetId()
}

func timesEmbedded(server *fake.Server, part string) int {
	return strings.Count(strings.Join(server.Embedded(), "\n"), part)
}

func rowsIn(t *testing.T, server *warrentest.Server, table string) (count int) {
	require.NoError(t, server.Database().QueryRowContext(t.Context(), "SELECT count(*) FROM "+table).Scan(&count))
	return count
}

// payers returns who has used a model.
func payers(admin *warrentest.User, modelID string) (names []string) {
	var usage warrenv1.GetUsageResponse
	admin.Must(http.MethodGet, "/usage?by=user&from="+time.Now().AddDate(0, 0, -2).Format(time.DateOnly)+"&modelId="+modelID, nil, &usage)
	for _, row := range usage.GetRows() {
		names = append(names, row.GetName())
	}
	return slices.Sorted(slices.Values(names))
}

func TestSearchByMeaning(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada := server.Admin(), server.Member("ada")
		owners := admin.NewAgentIn("accept_edits", "deny read_file private/**")
		owners.Put("knowledge/clinic.md", "Doctor upstairs")
		adas := owners.Share(ada, "run")
		const memory = "Blue car outside\nTea is ready\n"
		adas.Put("MEMORY.md", memory)
		adas.Put("private/a.md", "Secret car inside")
		adas.Put(".env", "CAR_KEYS=secret")
		adas.Put("tool-results/1.txt", "Secret page")
		// No line of a key says what it is.
		key := strings.Repeat("secret+9", 8) + "\n"
		adas.Put("notes.md", "Drink password=secret4417\n-----BEGIN PRIVATE KEY-----\n"+key+key+"Asecret9Bw==\nThe other half is "+key)
		require.Empty(t, searchFor(adas, "automobile"))
		require.Empty(t, model.Embedded())
		embedderID := addEmbedder(admin, model, "small")
		call := func(tool, query string) []string {
			model.Queue(fake.CallTool(tool, fmt.Sprintf(`{"query":%q}`, query)), fake.Say("Done."))
			var created warrenv1.Conversation
			adas.Must(http.MethodPost, adas.Path("/conversations"), &warrenv1.CreateConversationRequest{Temporary: true}, &created)
			(&warrentest.Conversation{Agent: adas, ID: created.GetId()}).Ask("Temporary words")
			return strings.Split(lastRequest(model).Last().Results[0].Text, "\n")
		}

		// A text is found without a word of the query, and nothing is found for a query about something else.
		untilFound(t, adas, "automobile", "MEMORY.md#1: Blue car outside")
		require.Empty(t, searchFor(adas, "submarine"))
		require.Equal(t, []string{"Source: MEMORY.md#1: Blue car outside"}, call("memory_search", "car"))

		// The agent finds the definition, at its owner's cost, and one who may only run it does not.
		untilEqual(t, []string{"Source: knowledge/clinic.md#1: Doctor upstairs"}, func() []string { return call("memory_search", "physician") })
		require.Empty(t, searchFor(adas, "physician"))
		require.Equal(t, []string{"ada", "admin"}, payers(admin, embedderID))
		untilFound(t, adas, "beverage", "notes.md#1: Drink password=secret4417")
		require.Zero(t, timesEmbedded(model, "ecret"), "hidden files, credentials and saved results are not sent")

		// A rule also hides what had been embedded before it was made.
		rule := ada.AddRule("me", "deny read_file MEMORY.md")
		require.Equal(t, []string{"No line matches. Try other words."}, call("memory_search", "automobile"))
		ada.Must(http.MethodDelete, rule, nil, nil)

		// Only a new line is paid for, also after a restart, and the file's old vectors go.
		blobs := rowsIn(t, server, "derived_blobs")
		adas.Put("MEMORY.md", memory+"Dog barking\n")
		server.Stop()
		server.Restart()
		untilFound(t, adas, "hound", "MEMORY.md#3: Dog barking")
		require.Equal(t, 1, timesEmbedded(model, "Blue car"))
		require.Equal(t, blobs, rowsIn(t, server, "derived_blobs"))

		said := adas.NewConversation()
		model.Queue(fake.Say("Noted."))
		said.Ask("Cold drink please")
		untilEqual(t, []string{"Cold drink please"}, func() []string { return strings.Split(call("session_search", "beverage")[0], "USER: ")[1:] })
		require.Equal(t, []string{"No message matches. Try other words."}, call("session_search", "submarine"))
		require.Zero(t, timesEmbedded(model, "Temporary"))
		require.Equal(t, 1, rowsIn(t, server, "message_vectors"))
		adas.Must(http.MethodDelete, said.Path(""), nil, nil)
		require.Zero(t, rowsIn(t, server, "message_vectors"))

		// Another model's vectors are never compared with these.
		admin.Must(http.MethodDelete, "/models/"+embedderID, nil, nil)
		require.Empty(t, searchFor(adas, "automobile"))
		addEmbedder(admin, model, "large")
		untilFound(t, adas, "automobile", "MEMORY.md#1: Blue car outside")
		require.Equal(t, 2, timesEmbedded(model, "Blue car"))

		ada.Must(http.MethodPost, "/me/erase", &warrenv1.EraseDataRequest{Username: "ada"}, nil)
		require.Zero(t, rowsIn(t, server, "derived_blobs WHERE tree_id LIKE '%/%'"))
	})
}

func TestSearchGoesByWordsWhenTheEmbeddingModelCannotBeUsed(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--embedding-model", "openai:small"}})
	admin, ada := server.Admin(), server.Member("ada")
	agent := ada.NewAgent("")
	agent.Put("a.md", "Blue car outside")
	untilFound(t, agent, "automobile", "a.md#1: Blue car outside")
	byMeaning := func() bool {
		var found warrenv1.SearchResponse
		agent.Must(http.MethodGet, agent.Path("/search?q=car"), nil, &found)
		return found.GetByMeaning()
	}
	awaitThat(t, "the query has its vector in time", byMeaning)

	// It is down.
	model.BeforeEmbedding(func([]string) fake.Reply { return fake.Fail(http.StatusServiceUnavailable, "Trouble with Dog barking") })
	agent.Put("b.md", "Dog barking")
	require.Equal(t, []string{"b.md#1: Dog barking"}, searchFor(agent, "dog automobile"))
	require.False(t, byMeaning())
	model.BeforeEmbedding(nil)
	untilFound(t, agent, "hound", "b.md#1: Dog barking")
	require.NotContains(t, server.Output(), "barking")

	// It hangs.
	hold := fake.NewHold()
	model.BeforeEmbedding(func([]string) fake.Reply { return fake.Reply{Hold: hold} })
	agent.Put("c.md", "Doctor upstairs")
	require.Equal(t, []string{"c.md#1: Doctor upstairs"}, searchFor(agent, "doctor automobile"))
	hold.Release()
	untilFound(t, agent, "physician", "c.md#1: Doctor upstairs")
	require.Equal(t, 1, timesEmbedded(model, "Doctor upstairs"))

	// It refuses one text.
	model.BeforeEmbedding(func(texts []string) (reply fake.Reply) {
		if slices.Contains(texts, "Forbidden") {
			reply = fake.Fail(http.StatusBadRequest, "Filtered")
		}
		return reply
	})
	agent.Put("d.md", "Forbidden")
	agent.Put("e.md", "Cold drink please")
	untilFound(t, agent, "beverage", "e.md#1: Cold drink please")
	require.Equal(t, []string{"d.md#1: Forbidden"}, searchFor(agent, "forbidden"))
	require.Equal(t, 1, timesEmbedded(model, "Forbidden"))

	// It is not for this user, or their budget is used up.
	agent.Put("f.md", "Unsent words")
	admin.Must(http.MethodPut, "/models/flag-embedding/terms", &warrenv1.ModelTerms{Restricted: true}, nil)
	require.Equal(t, []string{"f.md#1: Unsent words"}, searchFor(agent, "unsent automobile"))
	setLimit(admin, &warrenv1.SetLimitRequest{UserId: ada.ID, Most: &warrenv1.Amounts{Tokens: 1}})
	admin.Must(http.MethodPut, "/models/flag-embedding/terms", &warrenv1.ModelTerms{}, nil)
	require.Equal(t, []string{"f.md#1: Unsent words"}, searchFor(agent, "unsent automobile"))
	require.Zero(t, timesEmbedded(model, "nsent"))

	// It never chats.
	var listed warrenv1.ListModelsResponse
	for as, embedders := range map[*warrentest.User]int{admin: 1, ada: 0} {
		as.Must(http.MethodGet, "/models", nil, &listed)
		require.Len(t, listed.GetModels(), 1)
		require.Len(t, listed.GetEmbeddingModels(), embedders)
	}
	config := `{"config":{"provider":"vllm","model":"m",%s}}`
	for _, attempt := range [][3]string{
		{http.MethodPost, "/models/flag-embedding/default", ""},
		{http.MethodPut, "/vision-model", `{"modelId":"flag-embedding"}`},
		{http.MethodPost, "/models", fmt.Sprintf(config, `"fallbackId":"flag-embedding"`)},
		{http.MethodPost, admin.NewAgent("").NewConversation().Path("/messages"), `{"text":"Hello","modelId":"flag-embedding"}`},
		{http.MethodPost, "/agents", `{"name":"A","settings":{"modelId":"flag-embedding"}}`},
	} {
		require.Contains(t, admin.Refused(http.StatusBadRequest, attempt[0], attempt[1], attempt[2]).Message, "embedding model")
	}
	require.Equal(t, "too_many_models", admin.Refused(http.StatusConflict, http.MethodPost, "/models", fmt.Sprintf(config, `"embeds":true`)).Reason)
}
