package kubernetes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/klog/v2"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/engine"
	"warren/services/sandbox/driver/kubernetes/inpod"
)

const pollInterval = 200 * time.Millisecond

// Start implements [driver.Driver].
func (d *Driver) Start(ctx context.Context, spec driver.Spec) (_ io.ReadWriteCloser, err error) {
	pod, err := d.pod(spec)
	if err != nil {
		return nil, err
	}
	// A creation that was cut short may have happened all the same.
	defer func() {
		if err != nil {
			err = errors.Join(err, d.remove(ctx, spec.Name))
		}
	}()
	if err := d.pods("POST", &metav1.CreateOptions{}).Body(pod).Do(ctx).Error(); err != nil {
		return nil, d.explain(ctx, err)
	}
	if !d.config.Keeper.InImage() {
		if err := d.sendKeeper(ctx, spec.Name); err != nil {
			return nil, err
		}
	}
	if err := d.awaitRunning(ctx, spec.Name, sandboxContainer, relayContainer); err != nil {
		return nil, err
	}
	return d.connect(ctx, spec.Name)
}

// connect ties the pod's life to the stream's, and so a killed service takes its sandboxes along.
func (d *Driver) connect(ctx context.Context, name string) (io.ReadWriteCloser, error) {
	connected, disconnect := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, disconnect)()
	stream := engine.Stream(func(stdin io.Reader, stdout, stderr io.Writer) error {
		options := &corev1.PodExecOptions{Container: relayContainer, Command: d.step(inpod.Connect), Stdin: true, Stdout: true, Stderr: true}
		return d.stream(connected, name, "exec", options, remotecommand.StreamOptions{Stdin: stdin, Stdout: stdout, Stderr: stderr})
	}, func() error {
		disconnect()
		return d.remove(ctx, name)
	})
	if _, err := io.ReadFull(stream, make([]byte, 1)); err != nil {
		return nil, errors.Join(fmt.Errorf("connect to a pod's keeper: %w", err), stream.Close())
	}
	return stream, nil
}

func (d *Driver) sendKeeper(ctx context.Context, name string) error {
	if err := d.awaitRunning(ctx, name, prepareContainer); err != nil {
		return err
	}
	options := &corev1.PodAttachOptions{Container: prepareContainer, Stdin: true, Stdout: true}
	if err := d.stream(ctx, name, "attach", options, remotecommand.StreamOptions{Stdin: d.config.Keeper.Content(), Stdout: io.Discard}); err != nil {
		return fmt.Errorf("send the keeper to a pod: %w", err)
	}
	return nil
}

func (d *Driver) stream(ctx context.Context, name, subresource string, options runtime.Object, streams remotecommand.StreamOptions) error {
	location := d.pods("GET", options).Name(name).SubResource(subresource).URL()
	executor, err := remotecommand.NewWebSocketExecutor(d.config.Cluster, "GET", location.String())
	if err != nil {
		return err
	}
	// The executor would log each end of a stream as an error, in a format of its own.
	return executor.StreamWithContext(klog.NewContext(ctx, klog.Logger{}), streams)
}

// awaitRunning gives up at once on what waiting won't mend. A pod without a node is waited for, since one may be added.
func (d *Driver) awaitRunning(ctx context.Context, name string, containers ...string) error {
	var pod corev1.Pod
	err := wait.PollUntilContextCancel(ctx, pollInterval, false, func(ctx context.Context) (bool, error) {
		var latest corev1.Pod
		if err := d.pods("GET", &metav1.GetOptions{}).Name(name).Do(ctx).Into(&latest); err != nil {
			return false, fmt.Errorf("get the pod %s: %w", name, err)
		}
		pod = latest
		if reason := failure(&pod); reason != "" {
			return false, d.notStarted(name, reason)
		}
		running := 0
		for _, status := range statuses(&pod) {
			if status.State.Running != nil && slices.Contains(containers, status.Name) {
				running++
			}
		}
		return running == len(containers), nil
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return d.notStarted(name, delay(&pod))
	}
	return err
}

func (d *Driver) notStarted(name, reason string) error {
	return &driver.Problem{
		Reason: driver.Sentence("A sandbox's pod did not start: " + reason),
		Fix:    d.command("get events --field-selector involvedObject.name=" + name),
	}
}

func statuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

// failure says why the pod will never run, and is empty if it may.
func failure(pod *corev1.Pod) string {
	for _, status := range statuses(pod) {
		if exit := status.State.Terminated; exit != nil && exit.ExitCode != 0 {
			return fmt.Sprintf("its container %q ended with status %d: %s", status.Name, exit.ExitCode, cmp.Or(exit.Message, exit.Reason))
		}
		if waiting := status.State.Waiting; waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, waiting.Reason) {
			return waiting.Reason + ": " + waiting.Message
		}
	}
	if ended(pod) || pod.DeletionTimestamp != nil {
		return cmp.Or(pod.Status.Message, "it was ended")
	}
	return ""
}

// delay says what a pod that is still pending waits for.
func delay(pod *corev1.Pod) string {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return fmt.Sprintf("no node with the labels %s has room for it: %s", labels.Set(pod.Spec.NodeSelector), condition.Message)
		}
	}
	return "it took too long, perhaps to pull the image"
}
