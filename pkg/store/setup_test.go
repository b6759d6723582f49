package store_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestTheSetupIsKeptUntilAnAdminChangesSomething(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		read := func() *store.Setup {
			setup, err := st.Setup(t.Context())
			require.NoError(t, err)
			return setup
		}
		for _, provider := range []string{"brave", "searxng"} {
			before := read()
			require.Same(t, before, read())

			require.NoError(t, st.Administer(t.Context(), func(tx *db.Queries) error {
				return tx.SaveWebSearch(t.Context(), db.SaveWebSearchParams{Provider: provider})
			}))

			assert.NotEqual(t, provider, before.SearchProvider)
			assert.Equal(t, provider, read().SearchProvider)
		}
	})
}

// A change that does not move the stamp would go unnoticed by runs. Add a query here once it is called only inside Administer.
func TestWhatWritesTheSetupIsKnown(t *testing.T) {
	writes := regexp.MustCompile(`(INSERT INTO|UPDATE|DELETE FROM) (model_profiles|model_terms|model_groups|egress_hosts|web_search|limits)\b` +
		`|UPDATE installation SET.*\b(default_model_id|vision_model_id|sandbox_scope|pip_mirror|npm_mirror) =`)
	var writers []string
	for name, query := range generatedQueries(t) {
		if writes.MatchString(query) {
			writers = append(writers, name)
		}
	}
	assert.ElementsMatch(t, []string{
		"SaveModelProfile", "DeleteModelProfile", "CreateModelTerms", "DeleteModelTerms", "AddModelGroup", "SetDefaultModel", "SetVisionModel", "UnsetVisionModel",
		"SaveEgressHost", "DeleteEgressHost", "SaveWebSearch", "DeleteWebSearch", "SaveSettings", "SaveLimit", "DeleteLimit",
		"DeleteLimitOf", // This one needs no stamp: at worst, runs go on looking for a budget that has gone.
	}, writers)
}
