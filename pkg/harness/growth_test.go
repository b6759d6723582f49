package harness_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store/storetest"
	"warren/pkg/workspace/workspacetest"
)

func BenchmarkGrowth(b *testing.B) {
	growthtest.Tenfold(b, "prompt", 200, func(turns int) func() {
		w := workspacetest.New(b, storetest.SQLite(b))
		var history []journal.Event
		for i := range turns {
			bodies := []journal.Body{
				{UserMessage: &journal.UserMessage{Text: "Hello"}}, {RunStarted: &journal.RunStarted{}}, {Context: &journal.Context{}},
				{AssistantMessage: &journal.AssistantMessage{Message: model.Message{Role: model.Assistant, Parts: []model.Part{model.TextPart("Hi.")}}}},
				{RunEnded: &journal.RunEnded{Status: journal.Completed}},
			}
			for _, body := range bodies {
				history = append(history, journal.Event{Seq: int64(len(history) + 1), RunID: strconv.Itoa(i), Body: body})
			}
		}
		return func() {
			request, err := harness.Prompt(b.Context(), harness.Run{Files: w}, history)
			require.NoError(b, err)
			require.Len(b, request.Messages, 2*turns)
		}
	})
}
