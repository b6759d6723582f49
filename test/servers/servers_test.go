package servers_test

import (
	"net"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/stretchr/testify/require"

	"warren/test/servers"
	"warren/test/warrentest"
)

// A pool that is filling has such connections, and one that escaped would go on answering queries.
func TestAFreezeReachesAConnectionThatHasYetToLogIn(t *testing.T) {
	postgres := servers.Postgres(t).Start()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", postgres.Address)
	require.NoError(t, err)
	defer conn.Close()
	ask := func(request pgproto3.FrontendMessage) {
		encoded, err := request.Encode(nil)
		require.NoError(t, err)
		_, err = conn.Write(encoded)
		require.NoError(t, err)
	}
	answerWithin := func(wait time.Duration) error {
		require.NoError(t, conn.SetReadDeadline(time.Now().Add(wait)))
		_, err := conn.Read(make([]byte, 1))
		return err
	}
	ask(&pgproto3.SSLRequest{})
	require.NoError(t, answerWithin(warrentest.Patience))

	thaw := postgres.Freeze()
	ask(&pgproto3.GSSEncRequest{})
	require.ErrorIs(t, answerWithin(200*time.Millisecond), os.ErrDeadlineExceeded)

	thaw()
	require.NoError(t, answerWithin(warrentest.Patience))
}
