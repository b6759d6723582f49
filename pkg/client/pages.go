package client

import (
	"context"
	"iter"
	"maps"
	"net/http"
	"net/url"

	"google.golang.org/protobuf/proto"
)

// Page is a pointer to the answer of a call that lists.
type Page[Message any] interface {
	*Message
	proto.Message
	GetNextPageToken() string
}

// Pages yields each page of a list. An error comes last.
func Pages[Message any, P Page[Message]](ctx context.Context, c Client, path string, query url.Values) iter.Seq2[P, error] {
	return func(yield func(P, error) bool) {
		next := url.Values{"pageSize": {"200"}}
		maps.Copy(next, query)
		for {
			page := P(new(Message))
			err := c.Call(ctx, http.MethodGet, path+"?"+next.Encode(), nil, page)
			if !yield(page, err) || err != nil || page.GetNextPageToken() == "" {
				return
			}
			next.Set("pageToken", page.GetNextPageToken())
		}
	}
}

// List returns the items of a list: the first limit of them, or all if that is zero.
func List[Message, Item any, P Page[Message]](ctx context.Context, c Client, path string, query url.Values, items func(P) []Item, limit int) (all []Item, _ error) {
	for page, err := range Pages[Message, P](ctx, c, path, query) {
		if err != nil {
			return nil, err
		}
		if all = append(all, items(page)...); limit > 0 && len(all) >= limit {
			return all[:limit], nil
		}
	}
	return all, nil
}
