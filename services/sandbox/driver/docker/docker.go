// Package docker makes each sandbox a container of one named Docker engine.
// The engine need not be on this machine, since nothing is mounted from it.
package docker

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moby/moby/api/types/system"
	"github.com/moby/moby/client"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/engine"
)

const dialTimeout = 10 * time.Second

// Config is all that the driver goes by. It reads nothing of Docker's from the environment.
type Config struct {
	// Host is unix:///path, tcp://host:port or, on Windows, npipe:////./pipe/name.
	Host string
	// Certificates, if not empty, is a folder with ca.pem, cert.pem and key.pem, for TLS.
	Certificates string
	Image        string
	// Runtime, if not empty, replaces the engine's default.
	Runtime string
	Keeper  engine.Keeper
	// Owner is the same at each boot of this service, and different for others.
	Owner string
}

// Driver implements [driver.Driver].
type Driver struct {
	config Config
	client *client.Client

	keeperDigest func() (string, error)
	// preparing has a channel of one token for each image, so that it is pulled and extended once, and holds up no other.
	preparing sync.Map
	cores     atomic.Int64
}

// New doesn't connect yet.
func New(config Config) (*Driver, error) {
	if !validHost(config.Host) {
		return nil, errors.New("must be unix:///path or tcp://host:port")
	}
	options := []client.Opt{client.WithHost(config.Host)}
	if strings.HasPrefix(config.Host, "tcp://") {
		// The client would send its calls to the network's proxy, and yet attach to containers directly.
		direct := &http.Transport{DialContext: (&net.Dialer{Timeout: dialTimeout}).DialContext}
		options = append(options, client.WithHTTPClient(&http.Client{Transport: direct, CheckRedirect: client.CheckRedirect}))
	}
	if folder := config.Certificates; folder != "" {
		options = append(options, client.WithTLSClientConfig(
			filepath.Join(folder, "ca.pem"), filepath.Join(folder, "cert.pem"), filepath.Join(folder, "key.pem")))
	}
	connection, err := client.New(options...)
	if err != nil {
		return nil, err
	}
	return &Driver{config: config, client: connection, keeperDigest: sync.OnceValues(config.Keeper.Digest)}, nil
}

func validHost(text string) bool {
	host, err := url.Parse(text)
	return err == nil && ((host.Scheme == "unix" || host.Scheme == "npipe") && host.Path != "" || host.Scheme == "tcp" && host.Port() != "")
}

// Name implements [driver.Driver].
func (*Driver) Name() string { return "docker" }

// Check implements [driver.Driver]. It pulls the image if the engine lacks it.
func (d *Driver) Check(ctx context.Context) error {
	result, err := d.client.Info(ctx, client.InfoOptions{})
	if err != nil {
		return &driver.Problem{Reason: driver.Sentence(fmt.Sprintf("Docker can't be reached at %s: %v", d.config.Host, err)), Fix: d.command("info")}
	}
	if lacks := d.lacks(result.Info); len(lacks) > 0 {
		return &driver.Problem{Reason: "This Docker engine lacks " + strings.Join(lacks, ", ") + ".", Fix: d.command("info")}
	}
	d.cores.Store(int64(result.Info.NCPU))
	_, err = d.prepareImage(ctx, d.config.Image)
	return err
}

// lacks is needed because Docker drops a limit that it can't enforce, with only a warning.
func (d *Driver) lacks(info system.Info) (missing []string) {
	need := func(has bool, what string) {
		if !has {
			missing = append(missing, what)
		}
	}
	need(info.OSType == "linux", "Linux containers")
	need(info.MemoryLimit, "memory limits")
	need(info.PidsLimit, "process limits")
	need(info.CPUCfsQuota, "CPU limits")
	need(slices.ContainsFunc(info.SecurityOptions, func(option string) bool {
		return strings.HasPrefix(option, "name=seccomp") && !strings.Contains(option, "profile=unconfined")
	}), "a seccomp profile")
	_, hasRuntime := info.Runtimes[d.config.Runtime]
	need(hasRuntime || d.config.Runtime == "", "the runtime "+d.config.Runtime)
	return missing
}

// RemoveLeftovers implements [driver.Driver]. A running container ends with its
// service's connection, so what is left is one that had not started, or was frozen.
func (d *Driver) RemoveLeftovers(ctx context.Context) error {
	containers, err := d.client.ContainerList(ctx, client.ContainerListOptions{All: true, Filters: d.owned()})
	if err != nil {
		return fmt.Errorf("list containers: %w", err)
	}
	for _, leftover := range containers.Items {
		if err := d.remove(ctx, leftover.ID); err != nil {
			return err
		}
	}
	return d.removeOldImages(ctx)
}

func (d *Driver) labels() map[string]string {
	return map[string]string{engine.OwnerLabel: d.config.Owner}
}

func (d *Driver) owned() client.Filters {
	return client.Filters{}.Add("label", engine.OwnerLabel+"="+d.config.Owner)
}

func (d *Driver) command(arguments string) string {
	return "docker --host " + d.config.Host + " " + arguments
}
