package api

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/gateway/internal/settings"
)

type settingsService struct {
	warrenv1.UnimplementedSettingsServiceServer
	*Backend
}

func (s settingsService) GetSettings(ctx context.Context, _ *warrenv1.GetSettingsRequest) (*warrenv1.Settings, error) {
	if _, err := access.AsAdmin(ctx); err != nil {
		return nil, err
	}
	chosen, err := s.Settings.Get(ctx)
	return settingsMessage(chosen), err
}

func (s settingsService) UpdateSettings(ctx context.Context, request *warrenv1.UpdateSettingsRequest) (*warrenv1.Settings, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	chosen, err := s.Settings.Update(ctx, admin, settings.Change{
		ConversationDays: request.ConversationDays, HistoryDays: request.HistoryDays, AuditDays: request.AuditDays,
		Currency: request.Currency, SandboxScope: request.SandboxScope, PipMirror: request.PipMirror, NpmMirror: request.NpmMirror,
	})
	return settingsMessage(chosen), err
}

func settingsMessage(from settings.Settings) *warrenv1.Settings {
	return &warrenv1.Settings{
		ConversationDays: from.ConversationDays, HistoryDays: from.HistoryDays, AuditDays: from.AuditDays,
		Currency: from.Currency, SandboxScope: from.SandboxScope, PipMirror: from.PipMirror, NpmMirror: from.NpmMirror,
	}
}
