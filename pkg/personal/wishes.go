package personal

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/toolfile"
	"warren/pkg/workspace"
)

// The kinds of wish.
const (
	WishMode    = "mode"
	WishRule    = "rule"
	WishProgram = "program"
)

// Wish is something in the definition that would let the agent act without asking. Anyone
// may have written it, with a commit or a command, so it does nothing until the person grants it.
type Wish struct {
	ID, Kind, Text string
	// Server is a program's name in tools.json.
	Server string
}

func wish(kind, text string) Wish {
	return Wish{ID: digest([]byte(kind + " " + text)), Kind: kind, Text: text}
}

func loosens(mode permission.Mode) bool {
	return mode == permission.AcceptEdits || mode == permission.Bypass
}

func ruleWish(rule policy.AgentRule) Wish {
	return wish(WishRule, strings.TrimSpace(rule.Tool+" "+rule.Pattern))
}

// programWish shows the variables too, since those can make a program run anything.
func programWish(server mcpconfig.Server) Wish {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(server.Env)) {
		words = append(words, name+"="+server.Env[name])
	}
	words = append(append(words, server.Command), server.Args...)
	for i, word := range words {
		if word == "" || strings.Contains(word, " ") || strconv.Quote(word) != `"`+word+`"` {
			words[i] = strconv.Quote(word)
		}
	}
	return Wish{ID: server.Identity(), Kind: WishProgram, Text: strings.Join(words, " "), Server: server.Name}
}

func (i *Instance) wishes(ctx context.Context) (wishes []Wish, _ error) {
	settings, _, err := i.files.Settings(ctx, workspace.Latest)
	if err != nil {
		return nil, err
	}
	if mode := settings.Permissions.Policy().Mode; loosens(mode) {
		wishes = append(wishes, wish(WishMode, string(mode)))
	}
	for _, rule := range settings.Permissions.Rules {
		if rule.Behavior == permission.Allow {
			wishes = append(wishes, ruleWish(rule))
		}
	}
	// A file that is wrong has no servers, and runs say why.
	file, err := toolfile.Read(ctx, i.files)
	if err != nil && !fault.Is(err, fault.Invalid) && !fault.Is(err, fault.TooLarge) {
		return nil, err
	}
	for _, entry := range mcpconfig.Entries(file.Servers) {
		if entry.Problem == nil && !entry.Disabled && entry.Transport == mcpconfig.Stdio {
			wishes = append(wishes, programWish(entry.Server))
		}
	}
	return wishes, nil
}

// Wishes returns those that have not been granted.
func (i *Instance) Wishes(ctx context.Context) ([]Wish, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	wishes, err := i.wishes(ctx)
	return slices.DeleteFunc(wishes, i.granted), err
}

// Grant grants wishes by their ids, and returns them.
func (i *Instance) Grant(ctx context.Context, ids []string) ([]Wish, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	wishes, err := i.wishes(ctx)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(ids, absentFrom(wishes)) {
		return nil, fault.New(fault.Stale, "wish_changed", "the folder has changed since this was shown to you; look at it again")
	}
	err = i.save(func(s *saved) {
		s.Granted = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Granted, ids))))
	})
	return slices.DeleteFunc(wishes, func(w Wish) bool { return !slices.Contains(ids, w.ID) }), err
}

// forgetWithdrawnWishes has a wish that comes back asked about again.
func (i *Instance) forgetWithdrawnWishes(ctx context.Context) error {
	if len(i.saved.Granted) == 0 {
		return nil
	}
	wishes, err := i.wishes(ctx)
	if err != nil {
		return err
	}
	return i.save(func(s *saved) { s.Granted = slices.DeleteFunc(slices.Clone(s.Granted), absentFrom(wishes)) })
}

func absentFrom(wishes []Wish) func(id string) bool {
	return func(id string) bool { return !slices.ContainsFunc(wishes, func(w Wish) bool { return w.ID == id }) }
}

func (i *Instance) granted(w Wish) bool { return slices.Contains(i.saved.Granted, w.ID) }

// Limit returns an agent's permissions without what the person has not granted. What makes them stricter stays.
func (i *Instance) Limit(own policy.Permissions) policy.Permissions {
	i.mu.Lock()
	defer i.mu.Unlock()
	if mode := own.Policy().Mode; loosens(mode) && !i.granted(wish(WishMode, string(mode))) {
		own.Mode = permission.Default
	}
	own.Rules = slices.DeleteFunc(slices.Clone(own.Rules), func(rule policy.AgentRule) bool {
		return rule.Behavior == permission.Allow && !i.granted(ruleWish(rule))
	})
	return own
}

// MayStart reports whether the person has granted a stdio server, as tools.json has it.
func (i *Instance) MayStart(server mcpconfig.Server) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.granted(programWish(server))
}
