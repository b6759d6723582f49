package s3

import (
	"context"
	"net"
	"time"
)

// stallLimit is how long a connection may go without progress. A limit on whole
// requests would either cut off a large file or let a hung server hold a small one.
const stallLimit = 10 * time.Second

func dialImpatiently(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: stallLimit}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatient{conn}, nil
}

// impatient moves both deadlines at each read or write, since the answer is awaited while the request is still being sent.
type impatient struct{ net.Conn }

func (c impatient) Read(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(stallLimit)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

func (c impatient) Write(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(stallLimit)); err != nil {
		return 0, err
	}
	return c.Conn.Write(p)
}
