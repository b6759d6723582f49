package inbox

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"warren/pkg/counter"
	"warren/services/connector/internal/chats"
)

func TestStrangersGetNoMoreRefusalsByOpeningIssues(t *testing.T) {
	m := &message{Inbox: New(Config{Counter: counter.NewLocal()}), chat: &chats.Chat{}, addressed: true}
	m.speaker.Kind.Public = true
	for i := range channelRefusalsPerHour + 1 {
		m.Chat.ID = fmt.Sprint("acme/shop#", i)
		assert.Equal(t, i < channelRefusalsPerHour, m.mayRefuse(t.Context()))
	}
}
