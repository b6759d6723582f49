package access_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestStrangersHaveOnlyTheShareOfTheirAddress(t *testing.T) {
	st := storetest.Postgres(t)
	from := func(address string) context.Context {
		return access.WithActor(t.Context(), access.Actor{Address: address})
	}
	flood := from("192.0.2.1")

	require.NoError(t, st.Tx(flood, func(*db.Queries) error {
		return st.Tx(flood, func(*db.Queries) error {
			require.NoError(t, st.Ping(from("192.0.2.2")))
			impatient, cancel := context.WithTimeout(flood, 200*time.Millisecond)
			defer cancel()
			require.Error(t, st.Ping(impatient))
			return nil
		})
	}))
}
