package channel

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/vault"
)

const maxSettingLength, maxMultilineLength = 2000, 8000

// checkSettings returns those that apply, with their defaults: all that were given, and the ones that are not secret.
func checkSettings(kind adapter.Kind, given adapter.Settings) (all, plain adapter.Settings, _ error) {
	for name := range given {
		if !slices.ContainsFunc(kind.Fields, func(field adapter.Field) bool { return field.Name == name }) {
			return nil, nil, fault.New(fault.Invalid, "invalid_field", "a %s channel has no setting named %.40q", kind.Name, name)
		}
	}
	all, plain = adapter.Settings{}, adapter.Settings{}
	for _, field := range kind.Fields {
		if !field.Applies(plain) {
			continue
		}
		value := cmp.Or(strings.TrimSpace(given[field.Name]), field.Default)
		if err := checkSetting(field, value); err != nil {
			return nil, nil, err
		}
		if all[field.Name] = value; !field.Secret {
			plain[field.Name] = value
		}
	}
	return all, plain, nil
}

func checkSetting(field adapter.Field, value string) error {
	switch {
	case len(field.Choices) > 0 && !slices.Contains(field.Choices, value):
		return fault.New(fault.Invalid, "invalid_field", "%s must be one of: %s", field.Name, strings.Join(field.Choices, ", "))
	case field.Multiline:
		return fault.CheckText(field.Name, value, 0, maxMultilineLength)
	}
	return fault.CheckLine(field.Name, value, 0, maxSettingLength)
}

// seal stores a channel's secrets, once its adapter has accepted them, and returns those that it made.
func (s Store) seal(ctx context.Context, tx *db.Queries, kind adapter.Kind, row db.Channel, given adapter.Settings, keep bool) (generated adapter.Settings, err error) {
	scope, settings := vault.OfChannel(row.ID), maps.Clone(given)
	if generated = (adapter.Settings{}); !keep {
		if err := scope.Erase(ctx, tx); err != nil {
			return nil, err
		}
	}
	for _, field := range kind.Fields {
		switch {
		case !field.Secret:
		case field.Applies(settings):
			err = s.sealField(ctx, tx, row, field, settings, generated)
		default:
			_, err = scope.Forget(ctx, tx, secretName(field))
		}
		if err != nil {
			return nil, err
		}
		if field.Required && field.Applies(settings) && settings[field.Name] == "" {
			return nil, fault.New(fault.Invalid, "invalid_field", "%s is required", field.Name)
		}
	}
	_, err = kind.Open(settings, nil)
	return generated, err
}

// sealField gives settings the secret that was given, else the one that is kept, else a new one.
func (s Store) sealField(ctx context.Context, tx *db.Queries, row db.Channel, field adapter.Field, settings, generated adapter.Settings) error {
	scope := vault.OfChannel(row.ID)
	kept, err := s.Vault.OpenIn(ctx, tx, scope, secretName(field), row.Host)
	if err != nil {
		return err
	}
	value := cmp.Or(settings[field.Name], kept)
	if value == "" && field.Generate != nil {
		value = field.Generate()
		generated[field.Name] = value
	}
	if settings[field.Name] = value; value != kept {
		_, err = s.Vault.Put(ctx, tx, scope, vault.Entry{Name: secretName(field), Address: row.Host, Value: value})
	}
	return err
}

func secretName(field adapter.Field) string {
	return strings.ToUpper(field.Name)
}
