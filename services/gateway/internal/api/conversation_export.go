package api

import (
	"cmp"
	"io"
	"net/http"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/journal"
)

func (b *Backend) exportConversation(w http.ResponseWriter, r *http.Request, params map[string]string) error {
	proof, err := b.Access.Conversation(r.Context(), params["conversation_id"], access.Keep)
	if err != nil {
		return err
	}
	format := cmp.Or(r.URL.Query().Get("format"), "markdown")
	if format != "markdown" && format != "jsonl" {
		return fault.New(fault.Invalid, "invalid_field", "format must be markdown or jsonl")
	}
	found, err := b.Conversations.Get(r.Context(), proof)
	if err != nil {
		return err
	}
	events, err := b.Conversations.Whole(r.Context(), proof)
	if err != nil {
		return err
	}
	if format == "jsonl" {
		return b.download(w, r, found.ID+".jsonl", "application/jsonl", func(to io.Writer) error {
			if _, err := to.Write(nil); err != nil { // An empty conversation is a file too.
				return err
			}
			return journal.WriteTranscript(to, events)
		})
	}
	return b.download(w, r, found.ID+".md", "text/markdown; charset=utf-8", func(to io.Writer) error {
		return journal.WriteMarkdown(to, cmp.Or(found.Title, "Conversation"), events)
	})
}
