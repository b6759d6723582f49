package docker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/pkg/stdcopy"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/image"
	"github.com/moby/moby/client"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/engine"
)

const removeTimeout = 30 * time.Second

// Start implements [driver.Driver].
func (d *Driver) Start(ctx context.Context, spec driver.Spec) (_ io.ReadWriteCloser, err error) {
	prepared, err := d.prepareImage(ctx, cmp.Or(spec.Image, d.config.Image))
	if err != nil {
		return nil, err
	}
	// It goes by its name, since a creation that was cut short may have happened all the same.
	defer func() {
		if err != nil {
			err = errors.Join(err, d.remove(ctx, spec.Name))
		}
	}()
	options := client.ContainerCreateOptions{Name: spec.Name, Config: d.process(prepared), HostConfig: d.confinement(spec, prepared)}
	if _, err := d.client.ContainerCreate(ctx, options); err != nil {
		return nil, fmt.Errorf("create a container: %w", err)
	}
	// Attaching comes first, so that no container runs without a connection to end it.
	attached, err := d.client.ContainerAttach(ctx, spec.Name, client.ContainerAttachOptions{Stream: true, Stdin: true, Stdout: true, Stderr: true})
	if err != nil {
		return nil, fmt.Errorf("attach to a container: %w", err)
	}
	if _, err := d.client.ContainerStart(ctx, spec.Name, client.ContainerStartOptions{}); err != nil {
		attached.Close()
		return nil, fmt.Errorf("start a container: %w", err)
	}
	return engine.Stream(func(stdin io.Reader, stdout, stderr io.Writer) error {
		// A connection that can't be written to fails the reading side too.
		go func() { _, _ = io.Copy(attached.Conn, stdin) }()
		_, err := stdcopy.StdCopy(stdout, stderr, attached.Reader)
		return err
	}, func() error {
		attached.Close()
		return d.remove(ctx, spec.Name)
	}), nil
}

func (d *Driver) process(prepared image.InspectResponse) *container.Config {
	return &container.Config{
		Image:       prepared.ID,
		Labels:      d.labels(),
		Entrypoint:  []string{d.config.Keeper.Path},
		Cmd:         []string{driver.KeeperCommand},
		User:        fmt.Sprintf("%d:%[1]d", driver.User),
		Hostname:    "sandbox",
		WorkingDir:  "/",
		Healthcheck: &container.HealthConfig{Test: []string{"NONE"}},
		// The keeper's input ends with the connection, and so a killed service takes its sandboxes along.
		OpenStdin: true, StdinOnce: true,
		AttachStdin: true, AttachStdout: true, AttachStderr: true,
	}
}

// confinement also spells out what an engine's own settings could otherwise change.
func (d *Driver) confinement(spec driver.Spec, prepared image.InspectResponse) *container.HostConfig {
	folders := map[string]string{}
	if prepared.Config != nil {
		// Each of the image's volumes would be a way to the engine's disk, with no limit.
		for volume := range prepared.Config.Volumes {
			folders[path.Clean(volume)] = "ro"
		}
	}
	for _, folder := range spec.Folders() {
		folders[folder.Path] = fmt.Sprintf("exec,size=%d,uid=%d,gid=%[2]d", folder.Size, driver.User)
	}
	// Docker refuses a limit above what the machine has.
	cores := spec.CPUs
	if available := d.cores.Load(); available > 0 {
		cores = min(cores, float64(available))
	}
	return &container.HostConfig{
		Runtime:        d.config.Runtime,
		AutoRemove:     true,
		Init:           new(false),
		NetworkMode:    "none",
		IpcMode:        container.IPCModePrivate,
		CapDrop:        []string{"ALL"},
		SecurityOpt:    []string{"no-new-privileges"},
		ReadonlyRootfs: true,
		Tmpfs:          folders,
		// The keeper's output holds users' files.
		LogConfig: container.LogConfig{Type: "none"},
		Resources: container.Resources{
			NanoCPUs:   int64(cores * 1e9),
			Memory:     spec.HardMemory(),
			MemorySwap: spec.HardMemory(),
			PidsLimit:  new(int64(spec.HardProcesses())),
		},
	}
}

// remove returns once the container is gone, even if ctx has ended.
func (d *Driver) remove(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), removeTimeout)
	defer cancel()
	_, err := d.client.ContainerRemove(ctx, name, client.ContainerRemoveOptions{Force: true, RemoveVolumes: true})
	if errdefs.IsConflict(err) {
		// The engine is removing it already.
		removed := d.client.ContainerWait(ctx, name, client.ContainerWaitOptions{Condition: container.WaitConditionRemoved})
		select {
		case <-removed.Result:
			return nil
		case err = <-removed.Error:
		}
	}
	if err != nil && !errdefs.IsNotFound(err) {
		return fmt.Errorf("remove the container %s: %w", name, err)
	}
	return nil
}
