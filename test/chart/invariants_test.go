package chart

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	security "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"warren/test/warrentest"
)

func TestWhatHoldsForAllValues(t *testing.T) {
	t.Parallel()
	usage := usages{binary: warrentest.Binary(t)}
	for name, values := range valueSets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stdout, stderr, err := helm(t, append([]string{"lint", "--strict", chart}, values...)...)
			require.NoError(t, err, "%s%s", stdout, stderr)
			r := render(t, values...)
			require.Equal(t, r, render(t, values...), "a tool that renders it again must find no change")
			require.Empty(t, all[*corev1.Secret](r))

			checkPods(t, r)
			checkServices(t, r)
			checkSandboxServiceHasNoCredential(t, r)
			usage.check(t, r)
		})
	}
}

func checkPods(t *testing.T, r release) {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	require.NoError(t, err)
	restricted := security.LevelVersion{Level: security.LevelRestricted, Version: security.LatestVersion()}
	require.NotEmpty(t, r.pods())
	for name, pod := range r.pods() {
		verdict := policy.AggregateCheckResults(evaluator.EvaluatePod(restricted, &pod.ObjectMeta, &pod.Spec))
		require.True(t, verdict.Allowed, "%s: %s", name, verdict.ForbiddenDetail())
		require.Equal(t, new(false), pod.Spec.EnableServiceLinks, name)
		require.Equal(t, new(name == "sandbox" || name == "keys"), pod.Spec.AutomountServiceAccountToken, name)
		if account := pod.Spec.ServiceAccountName; account != "" {
			require.Contains(t, all[*corev1.ServiceAccount](r), strings.TrimPrefix(account, "warren-"))
		}
		for _, container := range pod.Spec.Containers {
			require.Equal(t, new(true), container.SecurityContext.ReadOnlyRootFilesystem, name)
			require.Contains(t, container.Resources.Requests, corev1.ResourceCPU, name)
			require.Contains(t, container.Resources.Limits, corev1.ResourceMemory, name)
			checkVariables(t, container)
		}
	}
}

// checkVariables knows that Kubernetes leaves a reference as it is unless its variable comes earlier.
func checkVariables(t *testing.T, container corev1.Container) {
	reference, defined := regexp.MustCompile(`\$\((\w+)\)`), []string{"KUBERNETES_SERVICE_HOST"}
	resolves := func(text string) {
		for _, match := range reference.FindAllStringSubmatch(text, -1) {
			require.Contains(t, defined, match[1], container.Name)
		}
	}
	for _, variable := range container.Env {
		resolves(variable.Value)
		require.NotContains(t, defined, variable.Name, container.Name)
		defined = append(defined, variable.Name)
	}
	resolves(strings.Join(slices.Concat(container.Command, container.Args), " "))
}

func checkServices(t *testing.T, r release) {
	for name, deployment := range all[*appsv1.Deployment](r) {
		pod := deployment.Spec.Template
		container := pod.Spec.Containers[0]
		for _, probe := range []*corev1.Probe{container.StartupProbe, container.LivenessProbe, container.ReadinessProbe} {
			require.True(t, slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool { return p.Name == probe.HTTPGet.Port.StrVal }), name)
		}
		require.Zero(t, deployment.Spec.Strategy.RollingUpdate.MaxUnavailable.IntValue())
		require.Len(t, pod.Spec.TopologySpreadConstraints, 2)
		for _, selector := range []*metav1.LabelSelector{
			deployment.Spec.Selector, all[*policyv1.PodDisruptionBudget](r)[name].Spec.Selector, pod.Spec.TopologySpreadConstraints[0].LabelSelector,
		} {
			require.Equal(t, []string{name}, r.selected(t, selector))
		}
		require.Contains(t, container.Args, "--listen=:"+strconv.Itoa(int(all[*corev1.Service](r)[name].Spec.Ports[0].Port)))
		if _, scaled := all[*autoscalingv2.HorizontalPodAutoscaler](r)[name]; scaled {
			require.Nil(t, deployment.Spec.Replicas, "an upgrade would undo the autoscaler's work")
		}
	}
	for name, service := range all[*corev1.Service](r) {
		require.Equal(t, []string{name}, r.selected(t, &metav1.LabelSelector{MatchLabels: service.Spec.Selector}))
	}
}

func (r release) selected(t *testing.T, selector *metav1.LabelSelector) (names []string) {
	t.Helper()
	matcher, err := metav1.LabelSelectorAsSelector(selector)
	require.NoError(t, err)
	for name, pod := range r.pods() {
		if matcher.Matches(labels.Set(pod.Labels)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func checkSandboxServiceHasNoCredential(t *testing.T, r release) {
	pod, exists := r.pods()["sandbox"]
	if !exists {
		return
	}
	container := pod.Spec.Containers[0]
	for _, variable := range container.Env {
		if variable.ValueFrom != nil && variable.ValueFrom.SecretKeyRef != nil {
			require.Contains(t, []string{"WARREN_SANDBOX_KEY", "HTTP_PROXY", "HTTPS_PROXY"}, variable.Name)
		}
		require.NotRegexp(t, `_(URL|API_KEY)$`, variable.Name)
	}
	for _, source := range container.EnvFrom {
		require.Equal(t, "otlp", source.SecretRef.Name)
	}
	for _, volume := range pod.Spec.Volumes {
		require.Contains(t, []string{"tmp", "ca"}, volume.Name)
	}
	require.Empty(t, all[*corev1.ServiceAccount](r)["sandbox"].Annotations, "they may grant a cloud's role")
}

// usages are what the binary says of its commands.
type usages struct {
	binary string
	texts  sync.Map
}

func (u *usages) of(t *testing.T, command string) string {
	t.Helper()
	read, _ := u.texts.LoadOrStore(command, sync.OnceValues(func() ([]byte, error) {
		return exec.CommandContext(context.WithoutCancel(t.Context()), u.binary, command, "--help").CombinedOutput()
	}))
	text, err := read.(func() ([]byte, error))()
	require.NoError(t, err, "%s", text)
	return string(text)
}

// check allows a pod that reaches the stores the variables of any service that does, so that
// commands such as `warren admin` and `warren doctor` work in it.
func (u *usages) check(t *testing.T, r release) {
	for _, pod := range r.pods() {
		for _, container := range pod.Spec.Containers {
			if len(container.Command) > 0 {
				continue
			}
			own := u.of(t, container.Args[0])
			for _, argument := range container.Args[1:] {
				if flag, _, _ := strings.Cut(argument, "="); strings.HasPrefix(flag, "--") {
					require.Contains(t, own, " "+flag+"=", "%s has no %s", container.Args[0], flag)
				}
			}
			known := own
			if container.Name != "sandbox" {
				known += u.of(t, "gateway") + u.of(t, "runner")
			}
			for _, variable := range container.Env {
				if strings.HasPrefix(variable.Name, "WARREN_") {
					require.Contains(t, known, "($"+variable.Name+")", "%s has no flag for %s", container.Args[0], variable.Name)
				}
			}
		}
	}
}
