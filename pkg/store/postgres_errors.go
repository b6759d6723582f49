package store

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"warren/pkg/fault"
)

// passing lists the starts of the codes that are about the server's state and not the query: connection
// failure, read-only after a failover, idle for too long, deadlock, out of resources, and shutdown.
var passing = []string{"08", "25006", "25P03", "40", "53", "57"}

// classify tells an outage from a bug.
func classify(ctx context.Context, err error) error {
	if err == nil || errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		for _, code := range passing {
			if strings.HasPrefix(refusal.Code, code) {
				return fault.Outage("the database", err)
			}
		}
		return err
	}
	_, network := errors.AsType[net.Error](err)
	if network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Outage("the database", err)
	}
	return err
}

// classifiedRows is for a statement that fails after it has begun to answer.
type classifiedRows struct {
	pgx.Rows
	ctx context.Context
}

func (r classifiedRows) Err() error { return classify(r.ctx, r.Rows.Err()) }
