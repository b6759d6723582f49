// Package runner is the service that drives runs. It keeps nothing that
// matters in memory or on its disk, so any runner can carry on any run.
package runner

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net/http"
	"os"
	"sync"
	"time"

	"google.golang.org/grpc"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	"warren/pkg/blob"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/egress"
	"warren/pkg/personal"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/tool"
	"warren/pkg/trial"
	"warren/pkg/vault"
	"warren/pkg/version"
	"warren/pkg/workspace"
	"warren/services/runner/internal/driver"
	"warren/services/runner/internal/host"
	"warren/services/runner/internal/indexes"
	"warren/services/runner/internal/learner"
	"warren/services/runner/internal/question"
	"warren/services/runner/internal/scheduler"
	"warren/services/runner/internal/senses"
	"warren/services/runner/internal/shell"
	"warren/services/runner/internal/sketch"
	"warren/services/runner/internal/toolbox"
)

// Config is what a runner is made from.
type Config struct {
	Store    *store.Store
	Blobs    blob.Store
	Bus      *bus.Bus
	Profiles *profile.Catalog
	// Client makes the requests to models.
	Client *http.Client
	Vault  *vault.Vault
	Trust  *tls.Config
	// Sandboxes is nil if there are none.
	Sandboxes Sandboxes
	// Personal is nil on a server. Otherwise its agent gets this machine in place of a sandbox.
	Personal *personal.Instance
	// EgressAllow is what tools may reach besides public addresses.
	EgressAllow egress.Allowance
	Log         *slog.Logger

	// ApprovalTime is how long a request for approval can be answered.
	ApprovalTime time.Duration
	// LearnAfter is how long a workspace must be quiet before it is learned from. Zero is never.
	LearnAfter time.Duration
	// MaxRuns is how many runs it drives at once.
	MaxRuns int
	// Lease is how long its runs wait for it after its last heartbeat.
	Lease time.Duration
	// Grace is how long steps in flight may take to finish once it is stopping.
	Grace time.Duration
	// CacheSize is the most bytes of small files that it keeps in memory.
	CacheSize uint64
	// IndexSize is the same for search indexes.
	IndexSize uint64
}

// Sandboxes is where the sandbox services are.
type Sandboxes = shell.Services

// testTools is empty, except in the build that the fault tests make.
var testTools tool.Set

// Runner is the service.
type Runner struct {
	scheduler *scheduler.Scheduler
	service   *service
	sandboxes *shell.Pool
	config    Config
}

// New announces a runner to the database. Run must follow.
func New(ctx context.Context, config Config) (*Runner, error) {
	sandboxes := shell.NewPool(config.Store, config.Sandboxes)
	machine := host.New(config.Personal)
	searches := indexes.NewCache(config.IndexSize, config.Log)
	searches.Store = config.Store
	workspaces := workspace.NewOpener(config.Store, blob.NewCache(config.Blobs, config.CacheSize)).CachingDefinitions()
	searches.Senses = &senses.Source{Store: config.Store, Profiles: config.Profiles, Workspaces: workspaces, Client: config.Client}
	runs := &driver.Driver{
		Store:      config.Store,
		Access:     access.NewChecker(config.Store),
		Workspaces: workspaces,
		Bus:        config.Bus,
		Profiles:   config.Profiles,
		Client:     config.Client,
		Trials:     trial.Store{Store: config.Store, Workspaces: workspaces, Profiles: config.Profiles, Bus: config.Bus},
		Toolbox: toolbox.New(toolbox.Config{
			Store: config.Store, Vault: config.Vault, Sandboxes: sandboxes, Trust: config.Trust, EgressAllow: config.EgressAllow, Extra: testTools,
			Workspaces: workspaces, Indexes: searches, Log: config.Log, Unguarded: config.Client.Transport, Bus: config.Bus, Host: machine,
		}),
		Log: config.Log,
	}
	lease := run.NewLease(config.Store, config.Bus, config.Lease)
	lease.ApprovalTime, lease.LearnAfter = config.ApprovalTime, config.LearnAfter
	host, _ := os.Hostname() // Without it, admins still have the id.
	lease.Boot = run.Boot{Host: host, Version: version.String(), MaxRuns: config.MaxRuns, Started: time.Now()}
	var beforeClaim func(context.Context)
	if machine != nil {
		// A claim pins the definition. If this fails, the driver ends the run with the reason.
		beforeClaim = func(ctx context.Context) { _ = machine.Sync(ctx, personal.ByHand) }
	}
	slots, err := scheduler.New(ctx, scheduler.Config{
		BeforeClaim: beforeClaim,

		Bus:     config.Bus,
		Lease:   lease,
		Driver:  runs,
		MaxRuns: config.MaxRuns,
		Grace:   config.Grace,
		Log:     config.Log,
	})
	if err != nil {
		return nil, err
	}
	sketcher := &sketch.Sketcher{Asker: question.Asker{Store: config.Store, Client: config.Client}, Profiles: config.Profiles}
	return &Runner{
		scheduler: slots,
		service:   &service{scheduler: slots, conversations: conversation.NewStore(config.Store), Driver: runs, indexes: searches, sketcher: sketcher, sandboxes: sandboxes},
		sandboxes: sandboxes,
		config:    config,
	}, nil
}

// ID names this boot of the runner, as the database knows it.
func (r *Runner) ID() string {
	return r.scheduler.Lease.RunnerID()
}

// Register adds the runner's calls to a server from [warren/pkg/rpc.NewServer].
func (r *Runner) Register(server *grpc.Server) {
	runnerv1.RegisterRunnerServiceServer(server, r.service)
}

// Run drives runs until ctx ends, and then hands those that are unfinished back to the queue.
func (r *Runner) Run(ctx context.Context) error {
	defer r.sandboxes.Close()
	defer r.service.Toolbox.MCP.Close()
	defer r.service.indexes.Close()
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	nudges := make(chan struct{})
	background.Go(func() { r.conduct(ctx, nudges) })
	for _, upkeep := range chores(r.config, r.sandboxes, nudges) {
		background.Go(func() { upkeep.Keep(ctx, r.config.Store, r.config.Log) })
	}
	schedules := schedule.Store{Store: r.config.Store, Workspaces: r.service.Workspaces, Bus: r.config.Bus, Start: run.StartScheduled}
	background.Go(func() { schedules.Keep(ctx, r.config.Log) })
	if r.config.LearnAfter > 0 {
		student := &learner.Learner{
			Store: r.config.Store, Access: r.service.Access, Workspaces: r.service.Workspaces, Profiles: r.config.Profiles, Client: r.config.Client, Log: r.config.Log,
			Personal: r.config.Personal,
		}
		background.Go(func() { student.Keep(ctx, r.config.LearnAfter) })
	}
	if machine := r.service.Toolbox.Host; machine != nil {
		defer machine.Stop(ctx)
		background.Go(func() { machine.Keep(ctx) })
	}
	defer background.Wait()
	defer stop()
	return r.scheduler.Run(ctx)
}
