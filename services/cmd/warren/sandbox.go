package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"warren/pkg/egress"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	"warren/pkg/telemetry"
	sandboxservice "warren/services/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/bubblewrap"
	"warren/services/sandbox/keeper"
)

type sandboxCommand struct {
	Listen     string `default:"127.0.0.1:9091" help:"Address of its gRPC service."`
	SandboxKey string `required:"" placeholder:"KEY" help:"What runners sign their calls to it with. It must not be the --secret-key."`
	grpcFlags
	networkFlags
	sandboxFlags
	telemetryFlags

	Grace time.Duration `default:"25s" help:"How long commands in flight may take to finish when stopping."`
}

func (c sandboxCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) error {
	key, err := secret.Parse(strings.TrimSpace(c.SandboxKey))
	if err != nil {
		return flagged("sandbox-key", err)
	}
	listener, options, err := c.listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	config, err := c.sandboxConfig(log, c.host(key), listener.Addr())
	if err != nil {
		return err
	}
	config.Grace = c.Grace
	// A rolling upgrade would otherwise stop the old service while this one still pulls its image.
	config.Checked = sync.OnceFunc(func() {
		markReady(monitor, nil)
		fmt.Printf("Sandbox service is ready at %s\n", listener.Addr())
	})
	return sandboxservice.Serve(ctx, config, listener, options...)
}

func (c sandboxCommand) host(key secret.Key) sandboxHost {
	return sandboxHost{key: key, installation: key.Fingerprint(), caFile: c.CAFile, private: []string{c.TLSKey}}
}

type sandboxFlags struct {
	Sandbox          string        `default:"bubblewrap" enum:"bubblewrap,docker,kubernetes,none" help:"What isolates commands: bubblewrap, docker, kubernetes or none."`
	SandboxCPUs      float64       `name:"sandbox-cpus" default:"2" help:"Cores that one sandbox may keep busy."`
	SandboxCPUTime   time.Duration `name:"sandbox-cpu-time" default:"30m" help:"CPU time that one command may use."`
	SandboxMemoryMiB uint32        `name:"sandbox-memory-mib" default:"1024" help:"Memory for the commands of one sandbox."`
	SandboxProcesses uint16        `default:"256" help:"Processes and threads in one sandbox."`
	SandboxDiskMiB   uint32        `name:"sandbox-disk-mib" default:"2048" help:"Room for the files of one sandbox, which are kept in memory."`
	SandboxIdle      time.Duration `default:"15m" help:"How long a sandbox lasts without a command."`
	MaxSandboxes     int           `default:"32" help:"Sandboxes that exist at once."`
	SandboxCgroup    string        `default:"/sys/fs/cgroup" placeholder:"FOLDER" help:"Where bubblewrap's control groups go, if Warren may write there."`
	containerFlags
}

// sandboxHost is what the sandbox service needs to know of the process that it runs in.
type sandboxHost struct {
	key secret.Key
	// installation tells apart two whose containers have the same host name and address.
	// `warren serve` has none, since its key is new at each boot.
	installation string
	caFile       string
	// private are the files and folders that no sandbox may see.
	private []string
}

// hidden adds the files that every command may name. One with certificates may hold their key too.
func (h sandboxHost) hidden() []string {
	return slices.Concat(h.private, []string{h.caFile}, secretFiles())
}

// owner names the service to an engine. Only one at a time can have this machine,
// address, data folder and installation, and it has them again at its next boot.
func (h sandboxHost) owner(address net.Addr) (string, error) {
	machine, err := os.Hostname()
	return fmt.Sprintf("%.10x", sha256.Sum256(fmt.Appendln(nil, machine, address, h.private, h.installation))), err
}

func (f sandboxFlags) sandboxConfig(log *slog.Logger, host sandboxHost, address net.Addr) (config sandboxservice.Config, err error) {
	config = sandboxservice.Config{MaxSandboxes: f.MaxSandboxes, Images: f.images(), Key: host.key, Proxy: egress.Proxy, Log: log, Limits: sandbox.Limits{
		CPUs: f.SandboxCPUs, CPUTime: f.SandboxCPUTime, Memory: int64(f.SandboxMemoryMiB) << 20,
		Processes: int(f.SandboxProcesses), Disk: int64(f.SandboxDiskMiB) << 20, Idle: f.SandboxIdle,
	}}
	if err := f.checkSandbox(); err != nil {
		return config, err
	}
	if host.caFile != "" {
		if config.Roots, err = readRoots(host.caFile); err != nil {
			return config, flagged("ca-file", err)
		}
	}
	config.Driver, err = f.newDriver(host, address)
	return config, err
}

func (f sandboxFlags) checkSandbox() error {
	switch {
	case !(f.SandboxCPUs >= 0.1 && f.SandboxCPUs <= 1024):
		return errors.New("--sandbox-cpus: must be from 0.1 to 1024")
	case f.SandboxCPUTime < time.Second:
		return errors.New("--sandbox-cpu-time: must be at least 1s")
	case f.SandboxMemoryMiB < 16:
		return errors.New("--sandbox-memory-mib: must be at least 16")
	case f.SandboxProcesses < 8:
		return errors.New("--sandbox-processes: must be at least 8")
	case f.SandboxDiskMiB < 16:
		return errors.New("--sandbox-disk-mib: must be at least 16")
	case f.SandboxIdle < time.Second:
		return errors.New("--sandbox-idle: must be at least 1s")
	case f.MaxSandboxes < 1:
		return errors.New("--max-sandboxes: must be at least 1")
	case f.Sandbox == "bubblewrap" && len(f.SandboxImages) > 0:
		return errors.New("--sandbox-images: images don't apply to bubblewrap, which runs this machine's programs; use --sandbox docker or kubernetes")
	}
	return nil
}

// images starts with the default, and is empty for a driver that has none.
func (f sandboxFlags) images() []string {
	if f.Sandbox == "bubblewrap" || f.Sandbox == driver.None {
		return nil
	}
	images := []string{f.SandboxImage}
	for _, image := range f.SandboxImages {
		if image = strings.TrimSpace(image); image != "" && !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	return images
}

func (f sandboxFlags) newDriver(host sandboxHost, address net.Addr) (driver.Driver, error) {
	owner, err := host.owner(address)
	if err != nil {
		return nil, err
	}
	switch f.Sandbox {
	case "bubblewrap":
		// The link still leads to this version of warren after an upgrade has replaced the file.
		return bubblewrap.New(bubblewrap.Config{Keeper: "/proc/self/exe", Private: host.hidden(), Cgroups: f.SandboxCgroup}), nil
	case "docker":
		return f.dockerDriver(owner)
	case "kubernetes":
		return f.kubernetesDriver(owner)
	}
	return driver.Absent(driver.None, driver.Problem{Reason: "Warren was started with --sandbox none", Fix: "warren serve --sandbox bubblewrap"}), nil
}

type keeperCommand struct {
	OwnUser bool `help:"No process outside the sandbox counts against its user."`
}

func (c keeperCommand) Run() error { return keeper.Run(c.OwnUser) }
