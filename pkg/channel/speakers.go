package channel

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/store/db"
	"warren/pkg/vault"
)

// speakerLifetime outlasts vendors' access tokens, so nothing is lost with a speaker that has been idle for so long.
const speakerLifetime = 3 * time.Hour

// Speaker is a channel's adapter.
type Speaker struct {
	adapter.Adapter
	Kind adapter.Kind
	// Socket means that its events come over one, and not over HTTP.
	Socket bool
}

// Speakers keeps adapters, and with them their access tokens. Vault and Client must be set.
type Speakers struct {
	Vault  *vault.Vault
	Client *http.Client

	mu   sync.Mutex
	kept map[string]keptSpeaker
}

type keptSpeaker struct {
	Speaker
	settings adapter.Settings
	used     time.Time
}

// Open returns a channel's speaker, with its secrets as they are now.
func (s *Speakers) Open(ctx context.Context, row db.Channel) (Speaker, error) {
	kind, err := kindNamed(row.Kind)
	if err != nil {
		return Speaker{}, err
	}
	settings, err := settingsOf(row)
	if err != nil {
		return Speaker{}, err
	}
	for _, field := range kind.Fields {
		if !field.Secret || !field.Applies(settings) {
			continue
		}
		if settings[field.Name], err = s.Vault.Open(ctx, vault.OfChannel(row.ID), secretName(field), row.Host); err != nil {
			return Speaker{}, err
		}
		// The row is out of date, and anyone can sign with an empty secret.
		if settings[field.Name] == "" && (field.Required || field.Generate != nil) {
			return Speaker{}, fmt.Errorf("channel %s has just lost its %s", row.ID, field.Name)
		}
	}
	return s.reuse(row.ID, kind, settings)
}

func (s *Speakers) reuse(channelID string, kind adapter.Kind, settings adapter.Settings) (Speaker, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept, ok := s.kept[channelID]
	if !ok || !maps.Equal(kept.settings, settings) {
		opened, err := kind.Open(settings, s.Client)
		if err != nil {
			return Speaker{}, err
		}
		kept = keptSpeaker{Speaker: Speaker{Adapter: opened, Kind: kind, Socket: listens(kind, settings)}, settings: settings}
		maps.DeleteFunc(s.kept, func(_ string, other keptSpeaker) bool { return time.Since(other.used) > speakerLifetime })
	}
	if s.kept == nil {
		s.kept = map[string]keptSpeaker{}
	}
	kept.used = time.Now()
	s.kept[channelID] = kept
	return kept.Speaker, nil
}

func listens(kind adapter.Kind, settings adapter.Settings) bool {
	return kind.Socket != nil && kind.Socket(settings)
}

func settingsOf(row db.Channel) (settings adapter.Settings, _ error) {
	if err := json.Unmarshal([]byte(row.Settings), &settings); err != nil {
		return nil, fmt.Errorf("read the settings of channel %s: %w", row.ID, err)
	}
	return settings, nil
}
