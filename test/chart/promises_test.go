package chart

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"warren/pkg/archive"
	"warren/pkg/version"
	"warren/test/warrentest"
)

func names[T any](objects map[string]T) []string { return slices.Sorted(maps.Keys(objects)) }

func TestATrial(t *testing.T) {
	t.Parallel()
	r := render(t)
	require.Equal(t, []string{"connector", "gateway", "runner", "sandbox"}, names(all[*appsv1.Deployment](r)))
	require.Equal(t, []string{"nats", "postgres", "redis", "s3"}, names(all[*appsv1.StatefulSet](r)))
	require.Equal(t, []string{"gateway", "runner"}, names(all[*autoscalingv2.HorizontalPodAutoscaler](r)))
	require.Equal(t, "warren:"+version.String(), r.pods()["gateway"].Spec.Containers[0].Image, "Chart.yaml has the version in pkg/version")

	t.Run("every Secret that it reads is made first, by a job that can do no more", func(t *testing.T) {
		require.Equal(t, "pre-install,pre-upgrade", all[*batchv1.Job](r)["keys"].Annotations["helm.sh/hook"])
		require.Equal(t, []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"create"}}}, all[*rbacv1.Role](r)["keys"].Rules)
		made := map[string][]string{}
		for _, container := range r.pods()["keys"].Spec.Containers {
			made[container.Args[2]] = container.Args[3:]
		}
		for _, pod := range r.pods() {
			for _, variable := range pod.Spec.Containers[0].Env {
				if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil && from.SecretKeyRef.Key != "spare-secret-key" {
					require.Contains(t, made[from.SecretKeyRef.Name], from.SecretKeyRef.Key)
				}
			}
		}
	})
	t.Run("each is reached by those who call it", func(t *testing.T) {
		tests := []string{"test-connector", "test-doctor", "test-gateway"}
		users := append([]string{"connector", "gateway", "runner"}, tests...)
		for name, callers := range map[string][]string{
			"runner": append([]string{"connector", "gateway"}, tests...), "sandbox": append([]string{"runner"}, tests...),
			"postgres": users, "nats": users, "redis": users, "s3": users,
		} {
			policy := all[*networkingv1.NetworkPolicy](r)[name].Spec
			require.Equal(t, []string{name}, r.selected(t, &policy.PodSelector))
			require.Equal(t, all[*corev1.Service](r)[name].Spec.Ports[0].Port, policy.Ingress[0].Ports[0].Port.IntVal)
			require.Equal(t, callers, r.selected(t, policy.Ingress[0].From[0].PodSelector), name)
		}
	})
	t.Run("a privileged namespace has its admission policy", func(t *testing.T) {
		require.Equal(t, "privileged", all[*corev1.Namespace](r)["team-sandboxes"].Labels["pod-security.kubernetes.io/enforce"])
		binding := all[*admissionv1.ValidatingAdmissionPolicyBinding](r)["team-sandboxes"].Spec
		require.Equal(t, []admissionv1.ValidationAction{admissionv1.Deny}, binding.ValidationActions)
		require.Equal(t, map[string]string{corev1.LabelMetadataName: "team-sandboxes"}, binding.MatchResources.NamespaceSelector.MatchLabels)
		require.NotEmpty(t, all[*admissionv1.ValidatingAdmissionPolicy](r)[binding.PolicyName].Spec.Validations)
		require.NotContains(t, r.env("sandbox"), "WARREN_SANDBOX_TRUST_NETWORK_POLICY")
	})
	t.Run("the sandbox service has rights in that namespace alone", func(t *testing.T) {
		require.Equal(t, []string{"keys", "sandboxes"}, names(all[*rbacv1.RoleBinding](r)))
		require.Empty(t, all[*rbacv1.ClusterRoleBinding](r))
		binding := all[*rbacv1.RoleBinding](r)["sandboxes"]
		require.Equal(t, "team-sandboxes", binding.Namespace)
		require.Equal(t, "team-sandboxes", r.env("sandbox")["WARREN_SANDBOX_NAMESPACE"])
		require.Equal(t, []rbacv1.Subject{{Kind: "ServiceAccount", Name: r.pods()["sandbox"].Spec.ServiceAccountName, Namespace: namespace}}, binding.Subjects)
	})
}

func TestProduction(t *testing.T) {
	t.Parallel()
	r := render(t, production...)
	require.Empty(t, all[*appsv1.StatefulSet](r))
	require.Empty(t, all[*batchv1.Job](r))
	require.Equal(t, "warren-stores/postgres", r.env("runner")["WARREN_DATABASE_URL"])

	t.Run("the Ingress passes streams, uploads and hooks", func(t *testing.T) {
		ingress := all[*networkingv1.Ingress](r)["gateway"]
		require.Equal(t, "off", ingress.Annotations["nginx.ingress.kubernetes.io/proxy-buffering"])
		mebibytes, err := strconv.Atoi(strings.TrimSuffix(ingress.Annotations["nginx.ingress.kubernetes.io/proxy-body-size"], "m"))
		require.NoError(t, err)
		require.Greater(t, mebibytes<<20, archive.MaxZipSize)
		require.Equal(t, "warren.example.com", ingress.Spec.Rules[0].Host)
		routes := map[string]string{}
		for _, path := range ingress.Spec.Rules[0].HTTP.Paths {
			routes[path.Path] = path.Backend.Service.Name
		}
		require.Equal(t, map[string]string{"/": "warren-gateway", "/hooks/": "warren-connector"}, routes)
	})
	t.Run("a pod has the time to drain", func(t *testing.T) {
		for name, work := range map[string]int64{"gateway": 10, "connector": 10, "runner": 25, "sandbox": 120} {
			pod := r.pods()[name].Spec
			require.Greater(t, *pod.TerminationGracePeriodSeconds, pod.Containers[0].Lifecycle.PreStop.Sleep.Seconds+work, name)
		}
		require.Contains(t, r.pods()["sandbox"].Spec.Containers[0].Args, "--grace=120s")
	})
	t.Run("the dashboard and the alerts are those in deploy", func(t *testing.T) {
		dashboard, err := os.ReadFile(filepath.Join(warrentest.Root(), "deploy", "grafana", "warren.json"))
		require.NoError(t, err)
		require.JSONEq(t, string(dashboard), all[*corev1.ConfigMap](r)["dashboard"].Data["warren.json"])
		groups, _, err := unstructured.NestedSlice(all[*unstructured.Unstructured](r)["alerts"].Object, "spec", "groups")
		require.NoError(t, err)
		require.NotEmpty(t, groups)
	})
}

func TestAPackageHasWhatTheLinksLeadTo(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	pack := exec.CommandContext(t.Context(), "helm", "package", chart, "--destination", folder)
	pack.Env = helmEnv(t)
	said, err := pack.CombinedOutput()
	require.NoError(t, err, "%s", said)
	from := func(source string) string {
		stdout, stderr, err := helm(t, append([]string{"template", "warren", source}, production...)...)
		require.NoError(t, err, stderr)
		return string(stdout)
	}
	require.Equal(t, from(chart), from(filepath.Join(folder, "warren-"+version.String()+".tgz")))
}

func TestEverySettingReachesEveryPod(t *testing.T) {
	t.Parallel()
	r := render(t, everything...)
	for name, pod := range r.pods() {
		require.Equal(t, []corev1.LocalObjectReference{{Name: "pull"}}, pod.Spec.ImagePullSecrets, name)
		for _, container := range pod.Spec.Containers {
			require.Regexp(t, `^mirror\.example:5000/team/[a-z0-9/]+[:@]`, container.Image)
		}
	}
	require.Equal(t, "mirror.example:5000/team/tools/sandbox:1", r.env("sandbox")["WARREN_SANDBOX_IMAGE"])
	require.Equal(t, "mirror.example:5000/team/r-base:4,mirror.example:5000/team/tools/tex:1", r.env("sandbox")["WARREN_SANDBOX_IMAGES"])
	require.Equal(t, "pull", r.env("sandbox")["WARREN_SANDBOX_PULL_SECRETS"])
	require.Equal(t, "1048576", r.env("sandbox")["WARREN_SANDBOX_DISK_MIB"])
	for _, name := range []string{"gateway", "connector", "runner", "sandbox", "backup-daily", "test-doctor"} {
		env := r.env(name)
		require.Equal(t, "proxy/url", env["HTTPS_PROXY"], name)
		require.Equal(t, "localhost,.svc,.cluster.local,$(KUBERNETES_SERVICE_HOST),.corp.example", env["NO_PROXY"], name)
		require.Equal(t, "http://collector:4317", env["OTEL_EXPORTER_OTLP_ENDPOINT"], name)
		require.Contains(t, r.pods()[name].Spec.Containers[0].VolumeMounts, corev1.VolumeMount{Name: "ca", MountPath: filepath.Dir(env["WARREN_CA_FILE"]), ReadOnly: true})
	}
	require.Equal(t, `*,the "A": team`, r.env("gateway")["WARREN_OIDC_ADMIT"])
	require.Equal(t, "warn", r.env("gateway")["WARREN_LOG_LEVEL"], "env replaces the chart's own")
	require.Equal(t, "debug", r.env("runner")["WARREN_LOG_LEVEL"], "and a service's replaces that")

	metrics := all[*autoscalingv2.HorizontalPodAutoscaler](r)["runner"].Spec.Metrics
	require.Equal(t, corev1.ResourceCPU, metrics[0].Resource.Name)
	require.Equal(t, "warren_runs_demand", metrics[1].External.Metric.Name)
}

func TestTrustingTheNetworkPolicy(t *testing.T) {
	t.Parallel()
	r := render(t, valueSets["restricted"]...)
	require.Equal(t, "true", r.env("sandbox")["WARREN_SANDBOX_TRUST_NETWORK_POLICY"])
	require.Equal(t, "restricted", all[*corev1.Namespace](r)["jail"].Labels["pod-security.kubernetes.io/enforce"])
	require.Empty(t, all[*admissionv1.ValidatingAdmissionPolicy](r))
	require.Equal(t, []string{"sandboxes"}, names(all[*networkingv1.NetworkPolicy](r)), "this one stays when the others are off")
	policy := all[*networkingv1.NetworkPolicy](r)["sandboxes"]
	require.Equal(t, "jail", policy.Namespace)
	require.Len(t, policy.Spec.PolicyTypes, 2)
	require.Empty(t, policy.Spec.Egress)

	require.Equal(t, "ScaledObject", all[*unstructured.Unstructured](r)["runner"].GetKind())
	require.NotContains(t, all[*autoscalingv2.HorizontalPodAutoscaler](r), "runner", "KEDA makes its own")
	require.Nil(t, all[*appsv1.Deployment](r)["runner"].Spec.Replicas)
}

func TestNothingElseStartsDuringARestore(t *testing.T) {
	t.Parallel()
	r := render(t, valueSets["from file"]...)
	require.Equal(t, []string{"restore"}, names(r.pods()))
	require.Equal(t, []string{"restore", "/backups/daily.backup"}, r.pods()["restore"].Spec.Containers[0].Args)
}

func TestTheLongestReleaseNameFits(t *testing.T) {
	t.Parallel()
	const longestCronJob = 52
	for _, o := range renderAs(t, strings.Repeat("n", 53), append([]string{"--set", "backup.schedules.twelveletter=@daily"}, everything...)...) {
		require.Empty(t, validation.IsDNS1035Label(o.GetName()))
		require.LessOrEqual(t, len(o.GetName()), longestCronJob)
	}
}
