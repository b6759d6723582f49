package channel

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/webhook"
	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/vault"
)

// Kinds has a line for each adapter.
var Kinds = []adapter.Kind{
	webhook.Kind,
}

func kindNamed(name string) (adapter.Kind, error) {
	i := slices.IndexFunc(Kinds, func(kind adapter.Kind) bool { return kind.Name == name })
	if i < 0 {
		return adapter.Kind{}, fault.New(fault.Invalid, "invalid_field", "%.40q is not a kind of channel", name)
	}
	return Kinds[i], nil
}

// Open returns a channel's adapter, with its secrets as they are now.
func Open(ctx context.Context, secrets *vault.Vault, row db.Channel, client *http.Client) (adapter.Adapter, error) {
	kind, err := kindNamed(row.Kind)
	if err != nil {
		return nil, err
	}
	settings, err := settingsOf(row)
	if err != nil {
		return nil, err
	}
	for _, field := range kind.Fields {
		if !field.Secret {
			continue
		}
		if settings[field.Name], err = secrets.Open(ctx, vault.OfChannel(row.ID), secretName(field), row.Host); err != nil {
			return nil, err
		}
	}
	return kind.Open(settings, client)
}

func settingsOf(row db.Channel) (settings adapter.Settings, _ error) {
	if err := json.Unmarshal([]byte(row.Settings), &settings); err != nil {
		return nil, fmt.Errorf("read the settings of channel %s: %w", row.ID, err)
	}
	return settings, nil
}
