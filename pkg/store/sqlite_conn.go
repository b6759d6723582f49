package store

import (
	"context"
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
)

// sqliteConnector is a data source name. Its connections compile each generated
// query once, which costs more than running most of them.
type sqliteConnector string

func (sqliteConnector) Driver() driver.Driver { return &sqlite.Driver{} }

func (name sqliteConnector) Connect(ctx context.Context) (driver.Conn, error) {
	connector, err := sqlite.NewConnector(string(name))
	if err != nil {
		return nil, err
	}
	opened, err := connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return sqliteConn{opened.(plainConn), map[string]compiled{}}, nil
}

type plainConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

type compiled interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// sqliteConn can share a statement between calls, because a generated query reads all its rows before it returns.
type sqliteConn struct {
	plainConn
	statements map[string]compiled
}

// compile returns nil for a statement that was made at run time, since there is no end of those.
func (c sqliteConn) compile(ctx context.Context, query string) (compiled, error) {
	name, _ := header(query)
	if statement := c.statements[name]; statement != nil || name == "" {
		return statement, nil
	}
	statement, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	c.statements[name] = statement.(compiled)
	return c.statements[name], nil
}

func (c sqliteConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	switch statement, err := c.compile(ctx, query); {
	case err != nil:
		return nil, err
	case statement != nil:
		return statement.ExecContext(ctx, args)
	}
	return c.plainConn.ExecContext(ctx, query, args)
}

func (c sqliteConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	switch statement, err := c.compile(ctx, query); {
	case err != nil:
		return nil, err
	case statement != nil:
		return statement.QueryContext(ctx, args)
	}
	return c.plainConn.QueryContext(ctx, query, args)
}

func (c sqliteConn) Close() (err error) {
	for _, statement := range c.statements {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.plainConn.Close())
}
