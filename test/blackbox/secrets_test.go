package blackbox

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/store/storetest"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func keySentBy(agent *warrentest.Agent, model *fake.Server) string {
	systemFor(agent, model)
	return strings.TrimPrefix(lastRequest(model).Header.Get("Authorization"), "Bearer ")
}

func TestOwnModelKeyGoesOnlyToItsHost(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, _ *fake.Server) {
		admin, ada, first, second := server.Admin(), server.Member("ada"), fake.Start(t), fake.Start(t)
		modelID := addModel(admin, "openai", first, "")
		admin.Must(http.MethodPost, "/models/"+modelID+"/default", nil, nil)
		ada.Must(http.MethodPost, "/vaults/me/secrets", &warrenv1.SaveSecretRequest{Name: "model_key", Host: first.URL, Value: "sk-ada-own\n"}, nil)
		own, shared := ada.NewAgent(""), admin.NewAgent("")

		require.Equal(t, "sk-ada-own", keySentBy(own, first))
		require.Equal(t, profileKey, keySentBy(own.Share(admin, "edit"), first))
		require.Equal(t, profileKey, keySentBy(shared.Share(ada, "run"), first), "her provider's logs would show her the definition")

		moved := &warrenv1.ModelConfig{Provider: "openai", Model: "m", BaseUrl: second.URL}
		admin.Must(http.MethodPut, "/models/"+modelID, &warrenv1.UpdateModelRequest{Config: moved, ApiKey: new("sk-elsewhere")}, nil)
		require.Equal(t, "sk-elsewhere", keySentBy(own, second))
		require.Empty(t, filesHolding(t, server, "sk-ada-own"))
	})
}

func TestRotatingTheEmbeddedKey(t *testing.T) {
	t.Parallel()
	server, model := warrentest.Start(t, warrentest.Options{}), fake.Start(t)
	before := server.Admin()
	addModel(before, "openai", model, "")
	host, old := operatorOf(t, server)
	earlier := filepath.Join(t.TempDir(), "warren.backup")
	host.must("backup", earlier)

	said := shell(t, server, "rotate-key")
	require.Contains(t, said, "again: 1.")

	require.Equal(t, "key_rotated", before.Refused(http.StatusConflict, http.MethodPost, "/vaults/me/secrets", secretBody).Reason, "nothing may be sealed with a key that is gone")
	server.Stop()
	requireRefusal(t, server.Launch("--secret-key", old), "not the key")
	server.Restart()
	before.Refused(http.StatusUnauthorized, http.MethodGet, "/me", "")
	require.Equal(t, profileKey, keySentBy(server.Admin().NewAgent(""), model))

	shell(t, server, "rotate-key")
	kept := filesHolding(t, server, old)
	require.Len(t, kept, 1, "not even a second rotation deletes what earlier backups need")
	require.Contains(t, said, kept[0])
	operator{t, []string{"WARREN_SECRET_KEY_FILE=" + kept[0]}}.must("restore", "--check", earlier)
}

func TestRotatingTheKeyOfAClusterSignsNobodyOut(t *testing.T) {
	t.Parallel()
	oldKey, newKey, model := strings.Repeat("o", 32), strings.Repeat("n", 32), fake.Start(t)
	database := []string{"--database-url", storetest.PostgresURL(t)}
	with := func(key, spare string) []string {
		return append([]string{"--secret-key=" + key, "--spare-secret-key=" + spare}, database...)
	}
	server := warrentest.Start(t, warrentest.Options{Args: with(oldKey, newKey)})
	admin := server.Admin()
	addModel(admin, "openai", model, "")
	agent := admin.NewAgent("")

	// Halfway through a rolling restart, each replica takes what the other has signed.
	server.Options.Args = with(newKey, oldKey)
	replica := server.Replica()
	renewed := warrentest.Anonymous(t, replica).As("admin").Via(t, server.URL)
	require.Equal(t, profileKey, keySentBy(agent.For(admin.Via(t, replica)), model))

	shell(t, server, "rotate-key", "--secret-key", newKey, "--spare-secret-key", oldKey)
	addModel(renewed, "openai", model, "") // Through the replica that still signs with the old key.
	server.Stop()
	server.Options.Args = with(newKey, "")
	server.Restart()
	require.Equal(t, profileKey, keySentBy(agent.For(renewed), model))
	require.Contains(t, shell(t, server, "rotate-key", "--secret-key", oldKey, "--spare-secret-key", newKey), "again: 2.")
}
