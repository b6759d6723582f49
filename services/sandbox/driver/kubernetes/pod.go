package kubernetes

import (
	"cmp"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"path"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/engine"
	"warren/services/sandbox/driver/kubernetes/inpod"
)

// The containers of a pod, in the order that they start.
const (
	prepareContainer = "prepare"
	unplugContainer  = "unplug"
	sandboxContainer = "sandbox"
	relayContainer   = "relay"
)

const (
	warrenVolume = "warren"
	helperMemory = 256 << 20
)

//go:embed prepare.sh
var prepareScript string

func (d *Driver) pod(spec driver.Spec) (*corev1.Pod, error) {
	nodes, keeperSize := map[string]string{corev1.LabelOSStable: "linux"}, int64(0)
	if !d.config.Keeper.InImage() {
		architecture, err := d.config.Keeper.Architecture()
		if err != nil {
			return nil, err
		}
		nodes[corev1.LabelArchStable], keeperSize = architecture, d.config.Keeper.Content().Size()
	}
	// A pod can't ask for a limit on processes, and RLIMIT_NPROC counts a user's across the whole node.
	user := 1<<30 + rand.Int64N(1<<30)

	image := cmp.Or(spec.Image, d.config.Image)
	prepare := container(prepareContainer, image, user,
		"/bin/sh", "-c", prepareScript, prepareContainer, engine.Folder, fmt.Sprint(keeperSize), fmt.Sprint(inpod.Patience.Seconds()))
	prepare.Stdin, prepare.StdinOnce = true, true
	prepare.VolumeMounts[0].ReadOnly = false

	sandbox := container(sandboxContainer, image, user,
		d.step(inpod.Accept, inpod.KeeperSocket, d.config.Keeper.Path, driver.KeeperCommand, driver.OwnUserFlag)...)
	sandbox.Resources = resources(spec.CPUs, spec.HardMemory(), min(spec.Memory, 256<<20))
	sandbox.TerminationMessagePath = path.Join(engine.Folder, "closed/termination-log")

	volumes := []corev1.Volume{{Name: warrenVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}}
	for i, folder := range spec.Folders() {
		// In memory, a full volume refuses the write. On disk, it would have the pod evicted.
		name, size := "folder-"+strconv.Itoa(i), resource.NewQuantity(folder.Size, resource.BinarySI)
		volumes = append(volumes, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
			EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory, SizeLimit: size},
		}})
		prepare.Command = append(prepare.Command, "/."+name)
		prepare.VolumeMounts = append(prepare.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: "/." + name})
		sandbox.VolumeMounts = append(sandbox.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: folder.Path, SubPath: "own"})
	}

	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: spec.Name, Labels: map[string]string{engine.OwnerLabel: d.config.Owner}},
		Spec: corev1.PodSpec{
			InitContainers: []corev1.Container{prepare},
			Containers: []corev1.Container{
				sandbox,
				container(relayContainer, image, driver.User, d.step(inpod.Accept, inpod.RelaySocket, "/bin/sh", "-c", "read -r _ || true")...),
			},
			Volumes:                       volumes,
			NodeSelector:                  nodes,
			Hostname:                      "sandbox",
			RestartPolicy:                 corev1.RestartPolicyNever,
			TerminationGracePeriodSeconds: new(int64(1)),
			AutomountServiceAccountToken:  new(false),
			EnableServiceLinks:            new(false),
			DNSPolicy:                     corev1.DNSNone,
			DNSConfig:                     &corev1.PodDNSConfig{Nameservers: []string{"127.0.0.1"}},
		},
	}
	if !d.config.TrustNetworkPolicy {
		// The only container with a privilege ends before any command can start.
		unplug := container(unplugContainer, image, 0, d.step(inpod.Unplug)...)
		unplug.SecurityContext.Capabilities.Add = []corev1.Capability{"NET_ADMIN"}
		pod.Spec.InitContainers = append(pod.Spec.InitContainers, unplug)
	}
	if d.config.RuntimeClass != "" {
		pod.Spec.RuntimeClassName = &d.config.RuntimeClass
	}
	for _, name := range d.config.PullSecrets {
		pod.Spec.ImagePullSecrets = append(pod.Spec.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
	return pod, nil
}

func (d *Driver) step(arguments ...string) []string {
	return append([]string{d.config.Keeper.Path, inpod.Command}, arguments...)
}

func container(name, image string, user int64, command ...string) corev1.Container {
	return corev1.Container{
		Name:                     name,
		Image:                    image,
		ImagePullPolicy:          corev1.PullIfNotPresent,
		Command:                  command,
		WorkingDir:               "/",
		VolumeMounts:             []corev1.VolumeMount{{Name: warrenVolume, MountPath: engine.Folder, ReadOnly: true}},
		Resources:                resources(1, helperMemory, 32<<20),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext: &corev1.SecurityContext{
			RunAsUser:                &user,
			RunAsGroup:               &user,
			RunAsNonRoot:             new(user != 0),
			AllowPrivilegeEscalation: new(false),
			ReadOnlyRootFilesystem:   new(true),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile:           &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
}

// resources requests far less than its limits, because a sandbox is idle for most of its life.
func resources(cores float64, memory, usualMemory int64) corev1.ResourceRequirements {
	list := func(millicores, bytes int64) corev1.ResourceList {
		return corev1.ResourceList{
			corev1.ResourceCPU:    *resource.NewMilliQuantity(millicores, resource.DecimalSI),
			corev1.ResourceMemory: *resource.NewQuantity(bytes, resource.BinarySI),
		}
	}
	millicores := int64(cores * 1000)
	return corev1.ResourceRequirements{Limits: list(millicores, memory), Requests: list(min(millicores, 25), usualMemory)}
}
