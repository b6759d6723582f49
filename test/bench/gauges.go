package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strconv"

	"github.com/jackc/pgx/v5"
)

// gauges are what could leak. Each is one of Warren's metrics, or a query.
var gauges = []struct {
	title, metric, query string
	unit                 int
}{
	{title: "Resident memory, MiB", metric: "process_resident_memory_bytes", unit: 1 << 20},
	{title: "Heap at which it is next collected, MiB", metric: "go_memstats_next_gc_bytes", unit: 1 << 20},
	{title: "Goroutines", metric: "go_goroutines", unit: 1},
	{title: "Open files and sockets", metric: "process_open_fds", unit: 1},
	{title: "Connections to PostgreSQL", query: "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'", unit: 1},
	{title: "Dead rows, per 1,000 rows", query: "SELECT 1000 * sum(n_dead_tup) / (1 + sum(n_live_tup + n_dead_tup)) FROM pg_stat_user_tables", unit: 1},
	{title: "Tables of steady length, with indexes, KiB", unit: 1 << 10, query: `SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables
		WHERE relname IN ('conversations', 'events', 'runs', 'trees', 'learning', 'runners', 'chores')`},
}

func readGauges(ctx context.Context, databaseURL, metricsAddress string) ([]int, error) {
	metrics, err := scrape(ctx, metricsAddress)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	values := make([]int, len(gauges))
	for i, gauge := range gauges {
		var value float64
		if gauge.query != "" {
			err = conn.QueryRow(ctx, gauge.query).Scan(&value)
		} else if line := regexp.MustCompile(`(?m)^` + gauge.metric + ` (\S+)$`).FindSubmatch(metrics); line == nil {
			err = fmt.Errorf("there is no metric %s", gauge.metric)
		} else {
			value, err = strconv.ParseFloat(string(line[1]), 64)
		}
		if err != nil {
			return nil, err
		}
		values[i] = int(value) / gauge.unit
	}
	return values, nil
}

func scrape(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/metrics", http.NoBody)
	if err != nil {
		return nil, err
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
