// Package toolbox gives a run its tools, and the policy that their calls are judged by.
package toolbox

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net/http"
	"slices"

	"github.com/maypok86/otter/v2"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/channel"
	"warren/pkg/check"
	"warren/pkg/egress"
	"warren/pkg/journal"
	"warren/pkg/mcpstate"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/run"
	"warren/pkg/sandbox"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/tool"
	"warren/pkg/tool/filetool"
	"warren/pkg/tool/grouptool"
	"warren/pkg/tool/memorytool"
	"warren/pkg/tool/plantool"
	"warren/pkg/tool/searchtool"
	"warren/pkg/toolfile"
	"warren/pkg/vault"
	"warren/pkg/websearch"
	"warren/pkg/workspace"
	"warren/services/runner/internal/delegate"
	"warren/services/runner/internal/host"
	"warren/services/runner/internal/indexes"
	"warren/services/runner/internal/mcptool"
	"warren/services/runner/internal/scheduletool"
	"warren/services/runner/internal/searcher"
	"warren/services/runner/internal/shell"
)

// Toolbox holds what all runs' tools share.
type Toolbox struct {
	// MCP must be closed.
	MCP      *mcptool.Source
	Searcher searcher.Searcher
	// Host is nil on a server.
	Host *host.Machine

	access     *access.Checker
	workspaces *workspace.Opener
	policies   policy.Store
	schedules  schedule.Store
	vault      *vault.Vault
	sandboxes  *shell.Pool
	indexes    *indexes.Cache
	// common is for every run, and planning for those that talk to a person.
	common, planning tool.Set
	sources          []source
	parsed           *otter.Cache[string, parsedFile]
}

// Config is what a toolbox is made from.
type Config struct {
	Store      *store.Store
	Vault      *vault.Vault
	Bus        *bus.Bus
	Workspaces *workspace.Opener
	Sandboxes  *shell.Pool
	Host       *host.Machine
	Indexes    *indexes.Cache
	Trust      *tls.Config
	// Unguarded is for the addresses that an admin has chosen.
	Unguarded http.RoundTripper
	// EgressAllow is what the operator lets tools reach, besides the hosts in the console.
	EgressAllow egress.Allowance
	// Extra is for every run.
	Extra tool.Set
	Log   *slog.Logger
}

// New returns a toolbox.
func New(config Config) *Toolbox {
	policies := policy.Store{Store: config.Store}
	guard := policies.Guard(config.EgressAllow)
	t := &Toolbox{
		MCP:      mcptool.New(mcpstate.Store{Store: config.Store, Vault: config.Vault}, guard.Transport(config.Trust), config.Log),
		policies: policies, vault: config.Vault, sandboxes: config.Sandboxes, indexes: config.Indexes, planning: plantool.Plan(),
		common: slices.Concat(commonTools(guard.Transport(config.Trust)), config.Extra),
		parsed: newParsedFiles(), access: access.NewChecker(config.Store), workspaces: config.Workspaces, Host: config.Host,
		schedules: schedule.Store{Store: config.Store, Workspaces: config.Workspaces},
		Searcher:  searcher.Searcher{Store: websearch.Store{Store: config.Store, Vault: config.Vault}, Transport: config.Unguarded},
	}
	t.sources = []source{t.webSearch, chatTools(channel.Store{Store: config.Store, Bus: config.Bus}), t.mcpTools, httpTools(config.Vault, guard.Transport(config.Trust))}
	return t
}

// Use is who uses the tools, and on what.
type Use struct {
	Agent access.Agent
	// ConversationID is the one that a person began, whose rules and sandbox its subagents share.
	ConversationID string
	// Claim is nil unless there is a run, and Role unless that is a subagent's.
	Claim    *run.Claim
	Role     *journal.Role
	Files    *workspace.CompositeFilesystem
	Settings workspace.Settings
	ToolFile toolfile.File
	// Check is nil unless the run is part of an attempt at one.
	Check *check.Check
}

// Tools has execute only while a sandbox service takes commands, and says so.
func (t *Toolbox) Tools(ctx context.Context, use Use) (tool.Set, sandbox.Status, error) {
	commands, status, err := t.commands(ctx, use)
	if err != nil {
		return nil, status, err
	}
	searches := searchtool.All(searchtool.Workspace{
		AgentID: use.Agent.ID(), Files: withoutChecks(t.indexes.Of(use.Files)), Conversations: t.indexes.ConversationsOf(t.policies.Store, use.Agent),
	})
	files := filetool.With(t.indexes.ScansOf(use.Files))
	if t.Host.Serves(use.Agent) {
		files = t.Host.FileTools(files)
	}
	tools := slices.Concat(files, t.common, searches, commands, delegate.Delegator{Claim: use.Claim, Role: use.Role}.Tools())
	if use.Role == nil {
		// Only what a person says is remembered, and only a person approves a plan.
		tools = slices.Concat(tools, tool.Set{memorytool.Save(use.ConversationID), memorytool.Forget}, t.planning)
	}
	if use.Role == nil && (use.Claim == nil || use.Claim.ScheduleID == "") {
		tools = slices.Concat(tools, scheduletool.Tools(t.schedules, use.Agent))
	}
	if tools, err = t.declared(ctx, use, tools); err != nil {
		return nil, status, err
	}
	if use.Check != nil {
		tools = recorded(tools, use.Check)
	}
	return grouptool.Fold(use.kept(tools), use.ToolFile.Groups), status, nil
}

// kept leaves out what tools.json takes away, and what a subagent's file does.
func (u Use) kept(tools tool.Set) tool.Set {
	file := u.ToolFile.Among(func(name string) bool { return tools.Find(name) != nil })
	return slices.DeleteFunc(slices.Clone(tools), func(offered *tool.Tool) bool {
		withheld := func(b permission.Bound) bool { return !b.Offers(offered.Spec.Name) }
		// No allow list names a stand-in, and without it nobody would learn why the tools that it does name are missing.
		listed := file.Offers(offered.Spec.Name) || offered.StandIn && !toolfile.Patterns(file.Deny).Match(offered.Spec.Name)
		return !listed || u.Role != nil && slices.ContainsFunc(u.Role.Bounds, withheld)
	})
}

func (t *Toolbox) setup(ctx context.Context, use Use) (*store.Setup, error) {
	if use.Claim != nil {
		return use.Claim.Setup(ctx)
	}
	return t.policies.Store.Setup(ctx)
}
