package main

import (
	"context"
	"errors"
	"os"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/docker"
	"warren/services/sandbox/driver/engine"
	"warren/services/sandbox/driver/kubernetes"
	"warren/services/sandbox/driver/kubernetes/inpod"
)

// containerFlags have no default engine, cluster or namespace: Warren uses only what it was told to.
type containerFlags struct {
	SandboxImage         string   `default:"python:3.13" help:"The image of Docker and Kubernetes sandboxes."`
	SandboxImages        []string `placeholder:"IMAGE" help:"Further images, among which each agent's editors may choose."`
	SandboxKeeper        string   `xor:"keeper" placeholder:"FILE" help:"A static Linux build of this version of warren to run in sandboxes, if this binary can't."`
	SandboxKeeperInImage string   `xor:"keeper" placeholder:"PATH" help:"Where the image has this version of warren, so that none is brought in."`

	SandboxDockerHost    string `placeholder:"URL" help:"The Docker engine: unix:///path or tcp://host:port."`
	SandboxDockerCerts   string `placeholder:"FOLDER" help:"A folder with ca.pem, cert.pem and key.pem, to reach the Docker engine over TLS."`
	SandboxDockerRuntime string `placeholder:"NAME" help:"A Docker runtime other than the engine's default, such as runsc."`

	SandboxKubeconfig         string `xor:"cluster" and:"kubeconfig" placeholder:"FILE" help:"A kubeconfig that has the Kubernetes cluster."`
	SandboxKubeContext        string `and:"kubeconfig" placeholder:"NAME" help:"Which of the kubeconfig's contexts to use."`
	SandboxInCluster          bool   `xor:"cluster" help:"Use the cluster that this process runs in, as its pod's service account."`
	SandboxNamespace          string `placeholder:"NAME" help:"The namespace for sandboxes' pods, which should hold nothing else."`
	SandboxRuntimeClass       string `placeholder:"NAME" help:"A runtime class for sandboxes' pods, such as gvisor."`
	SandboxTrustNetworkPolicy bool   `help:"Leave the network of sandboxes' pods up, and so do without NET_ADMIN. Safe only if the cluster enforces a NetworkPolicy that denies them everything."`

	SandboxPullSecrets []string `placeholder:"NAME" help:"Secrets in the sandboxes' namespace, for pulling the image."`
}

func (f containerFlags) dockerDriver(owner string) (driver.Driver, error) {
	if f.SandboxDockerHost == "" {
		return nil, errors.New("--sandbox: docker needs --sandbox-docker-host, such as unix:///var/run/docker.sock")
	}
	keeper, err := f.keeper()
	if err != nil {
		return nil, err
	}
	made, err := docker.New(docker.Config{
		Host: f.SandboxDockerHost, Certificates: f.SandboxDockerCerts, Runtime: f.SandboxDockerRuntime,
		Image: f.SandboxImage, Keeper: keeper, Owner: owner,
	})
	return made, flagged("sandbox-docker-host", err)
}

func (f containerFlags) kubernetesDriver(owner string) (driver.Driver, error) {
	config := kubernetes.Config{
		Namespace: f.SandboxNamespace, PullSecrets: f.SandboxPullSecrets, RuntimeClass: f.SandboxRuntimeClass, TrustNetworkPolicy: f.SandboxTrustNetworkPolicy,
		Image: f.SandboxImage, Owner: owner,
	}
	var err error
	switch {
	case f.SandboxNamespace == "":
		err = errors.New("--sandbox: kubernetes needs --sandbox-namespace")
	case f.SandboxInCluster:
		config.Cluster, err = kubernetes.InCluster()
		err = flagged("sandbox-in-cluster", err)
	case f.SandboxKubeconfig != "":
		config.Cluster, err = kubernetes.FromKubeconfig(f.SandboxKubeconfig, f.SandboxKubeContext)
		err = flagged("sandbox-kubeconfig", err)
	default:
		err = errors.New("--sandbox: kubernetes needs --sandbox-in-cluster, or --sandbox-kubeconfig and --sandbox-kube-context")
	}
	if err != nil {
		return nil, err
	}
	if config.Keeper, err = f.keeper(); err != nil {
		return nil, err
	}
	return kubernetes.New(config)
}

func (f containerFlags) keeper() (engine.Keeper, error) {
	if f.SandboxKeeperInImage != "" {
		keeper, err := engine.InImage(f.SandboxKeeperInImage)
		return keeper, flagged("sandbox-keeper-in-image", err)
	}
	file := f.SandboxKeeper
	if file == "" {
		var err error
		if file, err = os.Executable(); err != nil {
			return engine.Keeper{}, flagged("sandbox-keeper", err)
		}
	}
	keeper, err := engine.Open(file)
	return keeper, flagged("sandbox-keeper", err)
}

type sandboxPodCommand struct {
	Step []string `arg:"" passthrough:""`
}

func (c sandboxPodCommand) Run(ctx context.Context) error { return inpod.Run(ctx, c.Step) }
