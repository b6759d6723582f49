package channel

import (
	"slices"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/dingtalk"
	"warren/pkg/channel/adapter/feishu"
	"warren/pkg/channel/adapter/github"
	"warren/pkg/channel/adapter/gitlab"
	"warren/pkg/channel/adapter/slack"
	"warren/pkg/channel/adapter/webhook"
	"warren/pkg/channel/adapter/wecom"
	"warren/pkg/fault"
)

// Kinds has a line for each adapter.
var Kinds = []adapter.Kind{
	dingtalk.Kind,
	feishu.Kind,
	github.Kind,
	gitlab.Kind,
	slack.Kind,
	webhook.Kind,
	wecom.Kind,
}

func kindNamed(name string) (adapter.Kind, error) {
	i := slices.IndexFunc(Kinds, func(kind adapter.Kind) bool { return kind.Name == name })
	if i < 0 {
		return adapter.Kind{}, fault.New(fault.Invalid, "invalid_field", "%.40q is not a kind of channel", name)
	}
	return Kinds[i], nil
}
