package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"modernc.org/sqlite"
)

func init() {
	// The twin of the function in postgres.sql.
	sqlite.MustRegisterScalarFunction("now_us", 0, func(*sqlite.FunctionContext, []driver.Value) (driver.Value, error) {
		return time.Now().UnixMicro(), nil
	})
}

// OpenSQLite opens or creates the database in a file.
func OpenSQLite(ctx context.Context, file string) (*Store, error) {
	// SQLite would let everyone on the machine read a file that it created.
	created, err := os.OpenFile(file, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := created.Close(); err != nil {
		return nil, err
	}
	store, err := AttachSQLite(file)
	if err != nil {
		return nil, err
	}
	if err := store.Migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", file, err), store.Close())
	}
	return store, nil
}

// AttachSQLite opens a database that exists, and leaves its schema as it is.
func AttachSQLite(file string) (*Store, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(file); err != nil {
		return nil, err
	}
	// One writer takes the lock as it begins, so no transaction is ever told
	// that the database is busy halfway through.
	writer := newSQLitePool(sqliteName(file, "_txlock=immediate&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_pragma=secure_delete(on)"), 1)
	reader := newSQLitePool(sqliteName(file, "_query_only=on"), max(4, runtime.GOMAXPROCS(0))).fair()
	writes := writer.fair()
	store := &Store{reader: reader, writer: writes, reserved: writes, scrub: "PRAGMA wal_checkpoint(TRUNCATE)", engine: semconv.DBSystemNameSQLite}
	store.migrate = func(ctx context.Context) error {
		return store.applyMigrations(ctx, writer.connections, goose.DialectSQLite3)
	}
	return store, nil
}

func sqliteName(file, options string) string {
	name := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"),
		RawQuery: "_busy_timeout=10000&" + options,
	}
	return name.String()
}
