package inbox

import (
	"context"
	"time"
)

// On a public channel anyone can provoke a refusal. Each is mailed to all who watch the thread, and spends the account's allowance of posts.
const roomRefusalsPerDay, channelRefusalsPerHour = 3, 30

// mayRefuse reports whether the sender may be told no, and counts that if they are a stranger in public.
func (m *message) mayRefuse(ctx context.Context) bool {
	if m.admitted || !m.addressed || !m.speaker.Kind.Public {
		return true
	}
	key := "refusals:" + m.chat.ChannelID
	return m.Counter.Add(ctx, key+":"+m.Chat.ID, 1, 24*time.Hour) <= roomRefusalsPerDay && m.Counter.Add(ctx, key, 1, time.Hour) <= channelRefusalsPerHour
}
