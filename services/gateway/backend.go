package gateway

import (
	"time"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	"warren/pkg/audit"
	"warren/pkg/channel"
	"warren/pkg/conversation"
	"warren/pkg/erasure"
	"warren/pkg/feedback"
	"warren/pkg/job"
	"warren/pkg/lesson"
	"warren/pkg/mcpstate"
	"warren/pkg/notice"
	"warren/pkg/policy"
	"warren/pkg/proposal"
	"warren/pkg/run"
	"warren/pkg/schedule"
	"warren/pkg/trial"
	"warren/pkg/usage"
	"warren/pkg/websearch"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/account"
	"warren/services/gateway/internal/agent"
	"warren/services/gateway/internal/api"
	"warren/services/gateway/internal/capture"
	"warren/services/gateway/internal/completion"
	"warren/services/gateway/internal/group"
	"warren/services/gateway/internal/leaving"
	"warren/services/gateway/internal/library"
	"warren/services/gateway/internal/mcpserver"
	"warren/services/gateway/internal/repository"
	"warren/services/gateway/internal/settings"
	"warren/services/gateway/internal/sso"
	"warren/services/gateway/internal/template"
	"warren/services/gateway/internal/watch"
)

// SSO is an OpenID provider that people sign in with.
type SSO struct {
	// OIDC is given its RedirectURL here.
	OIDC
	// Name is what the console calls it.
	Name string
	// LoginLifetime is how long it is until the provider is asked again.
	LoginLifetime time.Duration
}

// OIDC is how to use a provider, and whom to admit.
type OIDC = sso.Config

// newBackend joins the packages that the API calls.
func newBackend(config Config) *api.Backend {
	st := config.Store
	b := &api.Backend{
		Access:        access.NewChecker(st),
		Audit:         audit.Log{Store: st},
		Channels:      channel.Store{Store: st, Vault: config.Vault, Bus: config.Bus},
		Conversations: conversation.NewStore(st),
		Watches:       &watch.Hub{Store: st, Bus: config.Bus},
		FailedJobs:    job.Failures{Store: st},
		Feedback:      feedback.Store{Store: st},
		Groups:        group.Groups{Store: st},
		Notices:       notice.Store{Store: st},
		Policies:      policy.Store{Store: st},
		Profiles:      config.Profiles,
		Settings:      settings.Store{Store: st},
		Vault:         config.Vault,
		WebSearch:     websearch.Store{Store: st, Vault: config.Vault},
		Workspaces:    workspace.NewOpener(st, config.Blobs),
		Bus:           config.Bus,
		Counter:       config.Counter,
		Runners:       runnerv1.NewRunnerServiceClient(config.Runners),
		Door:          config.Door,
		Log:           config.Log,
	}
	accounts := account.Config{Store: st, Key: config.Key, Now: time.Now}
	if config.SSO != nil {
		oidc := config.SSO.OIDC
		oidc.RedirectURL = config.PublicURL.JoinPath("sso").String()
		accounts.SSO = &account.SingleSignOn{
			Provider: sso.New(oidc), Issuer: oidc.Issuer, ManagesAdmins: oidc.AdminGroup != "", LoginLifetime: config.SSO.LoginLifetime,
		}
		b.SSOName = config.SSO.Name
	}
	if b.Personal = config.Personal; b.Personal != nil {
		accounts.Solo = &account.Solo{UserID: b.Personal.Principal(), Token: b.Personal.Token()}
	}
	b.Accounts = account.New(accounts)
	b.Agents = agent.NewCatalog(st, b.Workspaces, b.Profiles)
	b.Lessons = lesson.Feeds{Store: st, Workspaces: b.Workspaces}
	b.Bundles = agent.Bundles{Catalog: b.Agents, Vault: b.Vault}
	b.Library = &library.Library{Store: st, Blobs: config.Blobs, Workspaces: b.Workspaces, Vault: b.Vault, Git: repository.NewFetcher(config.Guarded)}
	b.Capturer = capture.Capturer{Store: st, Workspaces: b.Workspaces, Feedback: b.Feedback}
	b.Trials = trial.Store{Store: st, Workspaces: b.Workspaces, Profiles: b.Profiles, Bus: b.Bus}
	b.Proposals = proposal.Desk{Store: st, Workspaces: b.Workspaces, Trials: trial.OfProposals{Trials: b.Trials}, Log: b.Log}
	b.Templates = template.Gallery{Store: st, Workspaces: b.Workspaces}
	b.MCP = mcpserver.Servers{State: mcpstate.Store{Store: st, Vault: config.Vault}, Workspaces: b.Workspaces, BuiltInTools: b.BuiltInTools}
	b.Meter = usage.Meter{Store: st, Access: b.Access}
	b.Queue = &run.Queue{
		Store: st, Workspaces: b.Workspaces, Bus: b.Bus, Models: b.Profiles, Limits: config.Limits, Counter: b.Counter,
		Runners: run.Dispatcher{Runners: b.Runners, Bus: b.Bus, Log: b.Log},
	}
	b.Schedules = schedule.Store{Store: st, Workspaces: b.Workspaces, Bus: b.Bus, Start: run.StartScheduled}
	b.Completions = &completion.Desk{
		Store: st, Access: b.Access, Agents: b.Agents, Conversations: b.Conversations, Workspaces: b.Workspaces, Queue: b.Queue, Watches: b.Watches,
		PublicURL: config.PublicURL, Log: b.Log,
	}
	b.Leaving = &leaving.Desk{
		Store: st, Access: b.Access, Accounts: b.Accounts, Agents: b.Agents, Conversations: b.Conversations, Workspaces: b.Workspaces, Log: b.Log,
		Eraser: erasure.Eraser{Store: st, Collector: workspace.Collector{Store: st, Blobs: config.Blobs, Grace: workspace.CollectionGrace}},
	}
	return b
}
