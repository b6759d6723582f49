package toolbox

import (
	"context"

	"warren/pkg/channel"
	"warren/pkg/tool"
	"warren/services/runner/internal/outbound"
)

func chatTools(channels channel.Store) source {
	return func(ctx context.Context, use Use) (tool.Set, error) {
		return outbound.Tools(ctx, channels, use.Agent, use.ConversationID)
	}
}
