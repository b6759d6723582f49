package docker

import (
	"archive/tar"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/image"
	"github.com/moby/moby/client"

	"warren/services/sandbox/driver"
)

// prepareImage returns an image with the keeper in it. It asks the
// engine each time, so an image that was pruned or pulled again is noticed.
func (d *Driver) prepareImage(ctx context.Context, reference string) (image.InspectResponse, error) {
	found, _ := d.preparing.LoadOrStore(reference, make(chan struct{}, 1))
	turn := found.(chan struct{})
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return image.InspectResponse{}, ctx.Err()
	}
	base, err := d.inspectOr(ctx, reference, func() error { return d.pull(ctx, reference) })
	if err != nil || d.config.Keeper.InImage() {
		return base, err
	}
	architecture, err := d.config.Keeper.Architecture()
	if err != nil {
		return base, err
	}
	if architecture != base.Architecture {
		return base, d.config.Keeper.Unfit(fmt.Sprintf("is built for %s, and the image %s for %s", architecture, reference, base.Architecture), base.Architecture)
	}
	digest, err := d.keeperDigest()
	if err != nil {
		return base, err
	}
	// The name follows from the content, so that replicas and boots share one image.
	name := fmt.Sprintf("warren-with-keeper:%.12x", sha256.Sum256([]byte(base.ID+digest)))
	return d.inspectOr(ctx, name, func() error { return d.addKeeper(ctx, base.ID, name) })
}

func (d *Driver) inspectOr(ctx context.Context, name string, obtain func() error) (image.InspectResponse, error) {
	result, err := d.client.ImageInspect(ctx, name)
	if errdefs.IsNotFound(err) {
		if err := obtain(); err != nil {
			return image.InspectResponse{}, err
		}
		result, err = d.client.ImageInspect(ctx, name)
	}
	if err != nil {
		return image.InspectResponse{}, fmt.Errorf("inspect the image %s: %w", name, err)
	}
	return result.InspectResponse, nil
}

func (d *Driver) pull(ctx context.Context, reference string) error {
	progress, err := d.client.ImagePull(ctx, reference, client.ImagePullOptions{})
	if err == nil {
		defer progress.Close()
		err = progress.Wait(ctx)
	}
	if err != nil {
		return &driver.Problem{
			Reason: driver.Sentence(fmt.Sprintf("The image %s can't be pulled: %v", reference, err)),
			Fix:    d.command("pull " + reference),
		}
	}
	return nil
}

// addKeeper commits a container that never runs.
func (d *Driver) addKeeper(ctx context.Context, base, name string) (err error) {
	created, err := d.client.ContainerCreate(ctx, client.ContainerCreateOptions{
		Config:     &container.Config{Image: base, Entrypoint: []string{d.config.Keeper.Path}, Labels: d.labels()},
		HostConfig: &container.HostConfig{NetworkMode: "none"},
	})
	if err != nil {
		return fmt.Errorf("add the keeper to the image: %w", err)
	}
	defer func() { err = errors.Join(err, d.remove(ctx, created.ID)) }()

	archive, writer := io.Pipe()
	defer archive.Close()
	go func() { writer.CloseWithError(d.archiveKeeper(writer)) }()
	if _, err := d.client.CopyToContainer(ctx, created.ID, client.CopyToContainerOptions{DestinationPath: "/", Content: archive}); err != nil {
		return fmt.Errorf("copy the keeper into the image: %w", err)
	}
	if _, err := d.client.ContainerCommit(ctx, created.ID, client.ContainerCommitOptions{Reference: name}); err != nil {
		return fmt.Errorf("commit the image with the keeper: %w", err)
	}
	return nil
}

func (d *Driver) archiveKeeper(w io.Writer) error {
	archive, content := tar.NewWriter(w), d.config.Keeper.Content()
	name := strings.TrimPrefix(d.config.Keeper.Path, "/")
	if err := archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: path.Dir(name), Mode: 0o755}); err != nil {
		return err
	}
	if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: content.Size()}); err != nil {
		return err
	}
	if _, err := io.Copy(archive, content); err != nil {
		return err
	}
	return archive.Close()
}

// removeOldImages removes those that this service made for an earlier keeper or
// image. Docker keeps one that a container uses, and whoever misses one makes it again.
func (d *Driver) removeOldImages(ctx context.Context) error {
	current, err := d.prepareImage(ctx, d.config.Image)
	if err != nil {
		return err
	}
	images, err := d.client.ImageList(ctx, client.ImageListOptions{Filters: d.owned()})
	if err != nil {
		return fmt.Errorf("list images: %w", err)
	}
	for _, old := range slices.DeleteFunc(images.Items, func(i image.Summary) bool { return i.ID == current.ID }) {
		_, err := d.client.ImageRemove(ctx, old.ID, client.ImageRemoveOptions{})
		if err != nil && !errdefs.IsConflict(err) && !errdefs.IsNotFound(err) {
			return fmt.Errorf("remove the image %s: %w", old.ID, err)
		}
	}
	return nil
}
