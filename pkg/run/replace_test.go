package run

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/journal"
)

func TestAnEditLeavesAChannelsPrefaceOutOfTheUsersOwnWords(t *testing.T) {
	const preface = "[In reply to Ben: I am vegan]\n"
	for text, own := range map[string]string{preface + "Book for three": "Book for three", "Book": "Book"} {
		message, err := edited(t.Context(), &journal.UserMessage{Text: preface + "Book for two", Preface: len(preface)}, Edit{Text: &text})
		require.NoError(t, err)
		require.Equal(t, own, message.OwnWords())
	}
}
