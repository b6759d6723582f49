//go:build kubernetes

package kubernetes_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/engine"
	"warren/services/sandbox/driver/engine/enginetest"
	"warren/services/sandbox/driver/kubernetes"
)

// account has the shipped Role in each test's namespace, and no other right.
const account = "warren-test-account"

type settings struct {
	Kubeconfig, Context, Namespace, Account, Image, RuntimeClass, Keeper, KeeperInImage, Owner string
	TrustNetworkPolicy                                                                         bool
}

func (s settings) open() (driver.Driver, error) {
	cluster, err := kubernetes.FromKubeconfig(s.Kubeconfig, s.Context)
	if err != nil {
		return nil, err
	}
	cluster.Impersonate.UserName = s.Account
	keeper, err := engine.Open(s.Keeper)
	if s.KeeperInImage != "" {
		keeper, err = engine.InImage(s.KeeperInImage)
	}
	if err != nil {
		return nil, err
	}
	return kubernetes.New(kubernetes.Config{
		Cluster: cluster, Namespace: s.Namespace, Image: s.Image, RuntimeClass: s.RuntimeClass,
		TrustNetworkPolicy: s.TrustNetworkPolicy, Keeper: keeper, Owner: s.Owner,
	})
}

func TestMain(m *testing.M) {
	enginetest.Victim(settings.open)
	m.Run()
}

// warren returns the whole binary, since a pod runs more of it than the keeper.
func warren(t *testing.T) string {
	t.Helper()
	output, err := buildWarren()
	require.NoError(t, err, string(output))
	return binary
}

const binary = "../../../../.tools/test/warren-static"

var buildWarren = sync.OnceValues(func() ([]byte, error) {
	build := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-o", binary, "warren/services/cmd/warren")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux")
	return build.CombinedOutput()
})

// namespace is one test's own, with an administrator's view of it.
type namespace struct {
	settings
	admin *rest.RESTClient
}

// newNamespace enforces this level of pod security. If that is privileged, it has the shipped admission policy.
func newNamespace(t *testing.T, security string) namespace {
	t.Helper()
	n := namespace{settings: settings{
		Kubeconfig: enginetest.Variable(t, "WARREN_TEST_KUBECONFIG", "the kubeconfig of a cluster that tests may administer"),
		Context:    enginetest.Variable(t, "WARREN_TEST_KUBE_CONTEXT", "the context in it to use"),
		Image:      enginetest.Image(t), RuntimeClass: os.Getenv("WARREN_TEST_RUNTIME_CLASS"), Keeper: warren(t),
		Namespace: enginetest.Name(), Account: account, Owner: enginetest.Name(),
	}}
	cluster, err := kubernetes.FromKubeconfig(n.Kubeconfig, n.Context)
	require.NoError(t, err)
	scheme := runtime.NewScheme()
	require.NoError(t, corev1.AddToScheme(scheme))
	cluster.APIPath, cluster.GroupVersion, cluster.QPS = "/api", &corev1.SchemeGroupVersion, -1
	cluster.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	n.admin, err = rest.RESTClientFor(cluster)
	require.NoError(t, err)

	n.create(t, "/api/v1/namespaces", fmt.Sprintf("metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: %s}}", n.Namespace, security))
	t.Cleanup(func() {
		require.NoError(t, n.admin.Delete().Resource("namespaces").Name(n.Namespace).Do(context.Background()).Error())
	})
	rbac := "/apis/rbac.authorization.k8s.io/v1/namespaces/" + n.Namespace
	n.create(t, rbac+"/roles", shipped(t, "role.yaml"))
	n.create(t, rbac+"/rolebindings",
		"{metadata: {name: warren}, roleRef: {kind: Role, name: warren-sandbox}, subjects: [{kind: User, name: "+account+"}]}")
	enginetest.Eventually(t, "the namespace gets its default account", func() bool {
		return n.admin.Get().Namespace(n.Namespace).Resource("serviceaccounts").Name("default").Do(t.Context()).Error() == nil
	})
	if security == "privileged" {
		n.guard(t)
	}
	return n
}

func shipped(t *testing.T, name string) string {
	t.Helper()
	manifest, err := os.ReadFile("../../../../charts/warren/sandbox/" + name)
	require.NoError(t, err)
	return string(manifest)
}

func (n namespace) create(t *testing.T, collection, manifest string) {
	t.Helper()
	request := n.admin.Post().AbsPath(collection).SetHeader("Content-Type", "application/yaml").Param("fieldValidation", "Strict")
	require.NoError(t, request.Body([]byte(manifest)).Do(t.Context()).Error())
}

func (n namespace) driver(t *testing.T) driver.Driver {
	t.Helper()
	d, err := n.open()
	require.NoError(t, err)
	return d
}

func (n namespace) pods(t *testing.T) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	require.NoError(t, n.admin.Get().Namespace(n.Namespace).Resource("pods").Do(t.Context()).Into(&pods))
	return pods.Items
}

// state is a pod's phase, or "gone" once it has been deleted.
func (n namespace) state(t *testing.T, name string) string {
	t.Helper()
	var pod corev1.Pod
	err := n.admin.Get().Namespace(n.Namespace).Resource("pods").Name(name).Do(t.Context()).Into(&pod)
	if apierrors.IsNotFound(err) || pod.DeletionTimestamp != nil {
		return "gone"
	}
	require.NoError(t, err)
	return string(pod.Status.Phase)
}
