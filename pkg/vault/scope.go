package vault

import (
	"context"
	"fmt"

	"warren/pkg/store/db"
)

// Scope is whose secrets are meant.
type Scope struct {
	kind, id string
}

// OfOrganisation is the secrets that admins keep for everyone.
func OfOrganisation() Scope {
	return Scope{kind: "organisation"}
}

// OfUser is a user's own secrets.
func OfUser(userID string) Scope {
	return Scope{kind: "user", id: userID}
}

// OfAgent is the secrets that an agent's editors keep for it.
func OfAgent(agentID string) Scope {
	return Scope{kind: "agent", id: agentID}
}

// OfModel is the key of a model profile.
func OfModel(profileID string) Scope {
	return Scope{kind: "model", id: profileID}
}

// OfChannel is the secrets of a channel.
func OfChannel(channelID string) Scope {
	return Scope{kind: "channel", id: channelID}
}

// OfWebSearch is the key of the provider of web search.
func OfWebSearch() Scope {
	return Scope{kind: "web search"}
}

func (s Scope) String() string {
	if s.id == "" {
		return s.kind
	}
	return s.kind + "/" + s.id
}

// Erase deletes all the scope's secrets, in the caller's transaction.
func (s Scope) Erase(ctx context.Context, tx *db.Queries) error {
	if err := tx.DeleteSecrets(ctx, s.String()); err != nil {
		return fmt.Errorf("erase the secrets of %s: %w", s, err)
	}
	return nil
}
