package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5"
	pscpu "github.com/shirou/gopsutil/v4/cpu"
)

// installSubjects comes before any measurement, which an installation would disturb. It returns a list of the versions.
func installSubjects(ctx context.Context, o options) (string, error) {
	processors, err1 := pscpu.InfoWithContext(ctx)
	postgres, err2 := postgresVersion(ctx, o.postgres)
	if err := errors.Join(err1, err2); err != nil {
		return "", err
	}
	var list strings.Builder
	fmt.Fprintf(&list, "- Machine: %d cores of %s, with PostgreSQL %s\n", runtime.NumCPU(), processors[0].ModelName, postgres)
	for _, subject := range o.subjects {
		versions, err := subject.install(ctx, o)
		if err != nil {
			return "", fmt.Errorf("%s: %w", subject.name, err)
		}
		fmt.Fprintf(&list, "- %s: %s\n", subject.name, versions)
	}
	return list.String(), nil
}

func postgresVersion(ctx context.Context, url string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	version, _, _ := strings.Cut(conn.PgConn().ParameterStatus("server_version"), " ")
	return version, nil
}

func floorVersions(context.Context, options) (string, error) { return runtime.Version(), nil }

func serveVersions(ctx context.Context, o options) (string, error) {
	printed, err := output(ctx, o.warren, "version")
	return strings.Join(strings.Fields(printed), " "), err
}

func servicesVersions(ctx context.Context, o options) (string, error) {
	warren, err1 := serveVersions(ctx, o)
	nats, err2 := output(ctx, "nats-server", "--version")
	minio, err3 := output(ctx, "minio", "--version")
	number := regexp.MustCompile(`\d\S*`).FindString
	return fmt.Sprintf("%s, NATS %s, MinIO %s", warren, number(nats), number(minio)), errors.Join(err1, err2, err3)
}
