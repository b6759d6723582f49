package chart

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/yaml"

	"warren/test/warrentest"
)

const namespace = "team"

var (
	chart      = filepath.Join(warrentest.Root(), "charts", "warren")
	production = []string{"--values", filepath.Join(chart, "examples", "production.yaml")}
	everything = []string{"--values", "testdata/everything.yaml"}
)

// valueSets take every branch of the templates between them.
var valueSets = map[string][]string{
	"trial":      nil,
	"production": production,
	"everything": everything,
	"restricted": {"--values", "testdata/restricted.yaml"},
	"no sandbox": {"--set", "sandbox.enabled=false,networkPolicy.enabled=false"},
	"restore":    {"--set", "restore.enabled=true"},
	"from file":  append([]string{"--set", "restore.enabled=true,restore.file=daily.backup"}, production...),
}

// helmEnv has no cluster, and none of the caller's settings.
func helmEnv(t *testing.T) []string {
	t.Helper()
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "KUBECONFIG=" + os.DevNull}
}

func helm(t *testing.T, args ...string) (stdout []byte, stderr string, err error) {
	t.Helper()
	var problems bytes.Buffer
	command := exec.CommandContext(t.Context(), "helm", append(args, "--namespace", namespace, "--kube-version", "1.30.0")...)
	command.Env, command.Stderr = helmEnv(t), &problems
	stdout, err = command.Output()
	return stdout, problems.String(), err
}

// decoder refuses fields that are unknown or repeated. The kinds of operators are not checked beyond their metadata.
var decoder = func() runtime.Decoder {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(admissionv1.AddToScheme, appsv1.AddToScheme, autoscalingv2.AddToScheme, batchv1.AddToScheme,
		corev1.AddToScheme, networkingv1.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme)
	if err := groups.AddToScheme(scheme); err != nil {
		panic(err)
	}
	for kind, version := range map[string]string{"PodMonitor": "monitoring.coreos.com/v1", "PrometheusRule": "monitoring.coreos.com/v1", "ScaledObject": "keda.sh/v1alpha1"} {
		scheme.AddKnownTypeWithName(schema.FromAPIVersionAndKind(version, kind), &unstructured.Unstructured{})
	}
	return serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer()
}()

type object interface {
	runtime.Object
	metav1.Object
}

// release is what a chart renders.
type release []object

func render(t *testing.T, values ...string) release {
	t.Helper()
	return renderAs(t, "warren", values...)
}

func renderAs(t *testing.T, name string, values ...string) (rendered release) {
	t.Helper()
	stdout, stderr, err := helm(t, append([]string{"template", name, chart}, values...)...)
	require.NoError(t, err, stderr)
	for documents := yaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(stdout))); ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return rendered
		}
		require.NoError(t, err)
		decoded, _, err := decoder.Decode(document, nil, nil)
		require.NoError(t, err, "%s", document)
		rendered = append(rendered, decoded.(object))
	}
}

// all returns the objects of one type, by their names less "warren-".
func all[T object](r release) map[string]T {
	found := map[string]T{}
	for _, o := range r {
		if typed, ok := o.(T); ok {
			found[strings.TrimPrefix(o.GetName(), "warren-")] = typed
		}
	}
	return found
}

// pods returns every pod and template for one, by the name of its object less "warren-".
func (r release) pods() map[string]corev1.PodTemplateSpec {
	pods := map[string]corev1.PodTemplateSpec{}
	for _, o := range r {
		name := strings.TrimPrefix(o.GetName(), "warren-")
		switch o := o.(type) {
		case *corev1.Pod:
			pods[name] = corev1.PodTemplateSpec{ObjectMeta: o.ObjectMeta, Spec: o.Spec}
		case *appsv1.Deployment:
			pods[name] = o.Spec.Template
		case *appsv1.StatefulSet:
			pods[name] = o.Spec.Template
		case *batchv1.Job:
			pods[name] = o.Spec.Template
		case *batchv1.CronJob:
			pods[name] = o.Spec.JobTemplate.Spec.Template
		}
	}
	return pods
}

// env gives a value from a Secret as "name/key".
func (r release) env(pod string) map[string]string {
	env := map[string]string{}
	for _, variable := range r.pods()[pod].Spec.Containers[0].Env {
		env[variable.Name] = variable.Value
		if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
			env[variable.Name] = from.SecretKeyRef.Name + "/" + from.SecretKeyRef.Key
		}
	}
	return env
}
