package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"warren/pkg/secret"
	"warren/services/sandbox/driver/kubernetes"
)

// kubernetesSecretCommand is how the chart gets its keys. A template can't make them, since
// most tools render it without a look at the cluster, and it would make new ones each time.
type kubernetesSecretCommand struct {
	Namespace string   `arg:""`
	Name      string   `arg:""`
	Keys      []string `arg:"" help:"Each gets a random value."`
}

// Run never reads or changes a Secret, so it needs no right to.
func (c kubernetesSecretCommand) Run(ctx context.Context) error {
	cluster, err := kubernetes.InCluster()
	if err != nil {
		return err
	}
	client, _, err := kubernetes.CoreClient(cluster)
	if err != nil {
		return err
	}
	made := corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: c.Name}, StringData: map[string]string{}}
	for _, key := range c.Keys {
		made.StringData[key] = secret.Generate()
	}
	switch err := client.Post().Namespace(c.Namespace).Resource("secrets").Body(&made).Do(ctx).Error(); {
	case apierrors.IsAlreadyExists(err):
		fmt.Printf("The Secret %s exists, and stays as it is.\n", c.Name)
	case err != nil:
		return fmt.Errorf("create the Secret %s: %w", c.Name, err)
	default:
		fmt.Printf("The Secret %s is new. Back it up.\n", c.Name)
	}
	return nil
}
