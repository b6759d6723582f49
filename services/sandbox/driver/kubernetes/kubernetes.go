// Package kubernetes makes each sandbox a pod in one namespace of one named
// cluster. charts/warren/sandbox/role.yaml has all the rights that it needs.
package kubernetes

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/engine"
)

const removeTimeout = 30 * time.Second

// Config is all that the driver goes by.
type Config struct {
	Cluster   *rest.Config
	Namespace string
	Image     string
	// RuntimeClass, if not empty, replaces the cluster's default runtime.
	RuntimeClass string
	// PullSecrets name Secrets in the namespace, for pulling the image.
	PullSecrets []string
	// TrustNetworkPolicy leaves a pod's network up. A cluster that doesn't enforce
	// policies accepts them all the same, so only the operator can know that it is safe.
	TrustNetworkPolicy bool
	Keeper             engine.Keeper
	// Owner is the same at each boot of this service, and different for others.
	Owner string
}

// Driver implements [driver.Driver].
type Driver struct {
	config     Config
	client     *rest.RESTClient
	parameters runtime.ParameterCodec
}

// New doesn't connect yet.
func New(config Config) (*Driver, error) {
	client, parameters, err := CoreClient(config.Cluster)
	if err != nil {
		return nil, err
	}
	return &Driver{config: config, client: client, parameters: parameters}, nil
}

// Name implements [driver.Driver].
func (*Driver) Name() string { return "kubernetes" }

// Check implements [driver.Driver]. Only Start shows whether a pod is admitted, and can run.
func (d *Driver) Check(ctx context.Context) error {
	if !d.config.Keeper.InImage() {
		if _, err := d.config.Keeper.Architecture(); err != nil {
			return err
		}
	}
	return d.explain(ctx, d.pods("GET", &metav1.ListOptions{Limit: 1}).Do(ctx).Error())
}

// explain turns the API server's refusal, if there was one, into a [*driver.Problem].
func (d *Driver) explain(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	problem := &driver.Problem{Reason: driver.Sentence(fmt.Sprintf("Kubernetes can't make sandboxes: %v", err))}
	switch text := err.Error(); {
	case apierrors.IsNotFound(err):
		problem.Fix = "kubectl create namespace " + d.config.Namespace
	case strings.Contains(text, "violates PodSecurity") && !d.config.TrustNetworkPolicy:
		problem.Reason += " Its init container needs NET_ADMIN to take the network down. If the cluster enforces a NetworkPolicy" +
			" that denies these pods everything, --sandbox-trust-network-policy does without."
		problem.Fix = "kubectl label --overwrite namespace " + d.config.Namespace + " pod-security.kubernetes.io/enforce=privileged"
	case strings.Contains(text, " in API group "):
		problem.Reason += " Bind the Role in charts/warren/sandbox/role.yaml to that account."
		problem.Fix = d.command("apply --filename charts/warren/sandbox/role.yaml")
	default:
		problem.Fix = "kubectl describe namespace " + d.config.Namespace
	}
	return problem
}

// RemoveLeftovers implements [driver.Driver]. A pod ends with its service's
// connection, but its record stays. Those that have ended are removed whoever
// made them, since a service that is itself a pod may never come back under its name.
func (d *Driver) RemoveLeftovers(ctx context.Context) error {
	var pods corev1.PodList
	if err := d.pods("GET", &metav1.ListOptions{LabelSelector: engine.OwnerLabel}).Do(ctx).Into(&pods); err != nil {
		return fmt.Errorf("list pods: %w", err)
	}
	for _, pod := range pods.Items {
		if pod.Labels[engine.OwnerLabel] == d.config.Owner || ended(&pod) {
			if err := d.remove(ctx, pod.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

func ended(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// remove works even if ctx has ended.
func (d *Driver) remove(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), removeTimeout)
	defer cancel()
	if err := d.pods("DELETE", &metav1.DeleteOptions{}).Name(name).Do(ctx).Error(); err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("delete the pod %s: %w", name, err)
	}
	return nil
}

func (d *Driver) pods(verb string, options runtime.Object) *rest.Request {
	return d.client.Verb(verb).Namespace(d.config.Namespace).Resource("pods").VersionedParams(options, d.parameters)
}

func (d *Driver) command(arguments string) string {
	return "kubectl --namespace " + d.config.Namespace + " " + arguments
}
