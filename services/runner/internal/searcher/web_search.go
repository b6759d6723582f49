// Package searcher is the web_search tool.
package searcher

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"warren/pkg/tool"
	"warren/pkg/websearch"
)

//go:embed web_search.md
var description string

const (
	defaultCount, maxCount = 8, 20
	// These are Brave's, which are the lower.
	maxQueryLength, maxQueryWords = 400, 50
)

type searchArgs struct {
	Query  string `json:"query"`
	Count  int    `json:"count,omitempty"`
	Period string `json:"period,omitempty" jsonschema:"only pages from the last day, week, month or year"`
}

// A search changes nothing, so one that was interrupted is made again.
var declaration = tool.Declare[searchArgs]("web_search", tool.Describe(description, map[string]int{"most": maxCount}), tool.Idempotent)

// Searcher gives runs the tool.
type Searcher struct {
	Store websearch.Store
	// Transport is not guarded: the provider's address is an admin's choice.
	Transport http.RoundTripper
}

// Tools is empty unless there is a provider.
func (s Searcher) Tools(chosen websearch.Config) tool.Set {
	if chosen.Provider == "" {
		return nil
	}
	reach := func(args searchArgs) (tool.Reach, error) {
		switch words := len(strings.Fields(args.Query)); {
		case words == 0 || words > maxQueryWords || utf8.RuneCountInString(args.Query) > maxQueryLength:
			return tool.Reach{}, tool.Mistake("query needs from 1 to %d words, and at most %d characters", maxQueryWords, maxQueryLength)
		case args.Count < 0 || !slices.Contains([]string{"", "day", "week", "month", "year"}, args.Period):
			return tool.Reach{}, tool.Mistake("count can't be negative, and period is day, week, month or year")
		}
		return tool.Reach{Destinations: []string{chosen.Origin()}, Target: args.Query, Harmless: true}, nil
	}
	return tool.Set{declaration.Implement(reach, func(ctx context.Context, _ tool.Env, args searchArgs) (string, error) {
		config, err := s.Store.Get(ctx)
		if err == nil && config != chosen {
			return "", tool.Mistake("an admin has just changed or removed the search provider, so nothing was searched; tell the user")
		}
		if err == nil {
			config, err = s.Store.Complete(ctx, config)
		}
		if err != nil {
			return "", err
		}
		results, err := config.Search(ctx, s.Transport, websearch.Query{Text: args.Query, Count: min(cmp.Or(args.Count, defaultCount), maxCount), Period: args.Period})
		return describe(results), err
	})}
}

func describe(results []websearch.Result) string {
	// With each part on one line, a page can't pass for several results.
	line := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	parts := make([]string, len(results))
	for i, result := range results {
		if result.Date != "" {
			result.Snippet = fmt.Sprintf("(%.10s) %s", result.Date, result.Snippet)
		}
		parts[i] = strings.TrimSpace(fmt.Sprintf("%d. %.200s\n%.2000s\n%.600s", i+1, line(result.Title), line(result.URL), line(result.Snippet)))
	}
	return cmp.Or(strings.Join(parts, "\n\n"), "Nothing was found.")
}
