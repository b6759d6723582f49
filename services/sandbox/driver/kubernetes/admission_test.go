//go:build kubernetes

package kubernetes_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/services/sandbox/driver/engine/enginetest"
)

// plainPod is admitted. Each case below replaces one of its marks, and no pod is ever made.
const plainPod = `
metadata: {name: dry, annotations: {ANNOTATION}}
spec: {SPEC
  automountServiceAccountToken: false,
  initContainers: [{INIT name: unplug, image: none, securityContext: {
    runAsUser: 0, allowPrivilegeEscalation: false, seccompProfile: {type: RuntimeDefault}, capabilities: {drop: [ALL], add: [NET_ADMIN]}}}],
  containers: [{CONTAINER name: sandbox, image: none, securityContext: {SECURITY
    runAsNonRoot: true, allowPrivilegeEscalation: false, seccompProfile: {type: RuntimeDefault}, capabilities: {drop: [ALL]}}}]}`

// admit asks about plainPod, with pairs of old and new text.
func (n namespace) admit(t *testing.T, changes ...string) error {
	pod := strings.NewReplacer(append(changes, "ANNOTATION", "", "SPEC", "", "INIT", "", "CONTAINER", "", "SECURITY", "")...).Replace(plainPod)
	return n.admin.Post().Namespace(n.Namespace).Resource("pods").SetHeader("Content-Type", "application/yaml").
		Param("dryRun", "All").Param("fieldValidation", "Strict").Body([]byte(pod)).Do(t.Context()).Error()
}

// guard returns once the shipped admission policy is in force.
func (n namespace) guard(t *testing.T) {
	t.Helper()
	for collection, manifest := range map[string]string{
		"validatingadmissionpolicies": strings.Replace(shipped(t, "admission-policy.yaml"), "name: warren-sandbox", "name: "+n.Namespace, 1),
		"validatingadmissionpolicybindings": fmt.Sprintf(`{metadata: {name: %s}, spec: {policyName: %[1]s, validationActions: [Deny],
  matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}}}}`, n.Namespace),
	} {
		collection = "/apis/admissionregistration.k8s.io/v1/" + collection
		n.create(t, collection, manifest)
		t.Cleanup(func() {
			require.NoError(t, n.admin.Delete().AbsPath(collection, n.Namespace).Do(context.Background()).Error())
		})
	}
	enginetest.Eventually(t, "the policy is in force", func() bool { return n.admit(t, "SPEC", "hostPID: true,") != nil })
}

func TestThePolicyAdmitsNoMoreThanASandboxNeeds(t *testing.T) {
	n := newNamespace(t, "privileged")
	require.NoError(t, n.admit(t))
	const escalation, seccomp = "runAsNonRoot: true, allowPrivilegeEscalation: false", "seccompProfile: {type: RuntimeDefault}"
	for _, c := range []struct{ old, new, refusal string }{
		{"SPEC", "hostNetwork: true,", "shares no namespace"},
		{"SPEC", "hostPID: true,", "shares no namespace"},
		{"SPEC", "hostIPC: true,", "shares no namespace"},
		{"SPEC", "volumes: [{name: v, hostPath: {path: /none}}],", "only emptyDir"},
		{"SPEC", "volumes: [{name: v, secret: {secretName: pull}}],", "only emptyDir"},
		{"automountServiceAccountToken: false,", "", "only emptyDir"},
		{"CONTAINER", "envFrom: [{secretRef: {name: pull}}],", "reads no Secret"},
		{"INIT", "env: [{name: A, valueFrom: {secretKeyRef: {name: pull, key: a}}}],", "reads no Secret"},
		{"SPEC", "nodeName: none,", "scheduled as any other"},
		{"SPEC", "priorityClassName: system-node-critical,", "scheduled as any other"},
		{"CONTAINER", "ports: [{containerPort: 80, hostPort: 80}],", "no ports"},
		{"CONTAINER", "livenessProbe: {tcpSocket: {port: 80}},", "no ports"},
		{"SPEC", "securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]},", "kernel settings"},
		{"SECURITY", "seLinuxOptions: {type: spc_t},", "security profiles"},
		{"SECURITY", "appArmorProfile: {type: Unconfined},", "security profiles"},
		{"ANNOTATION", "container.apparmor.security.beta.kubernetes.io/sandbox: unconfined", "security profiles"},
		{seccomp, "seccompProfile: {type: Unconfined}", "security profiles"},
		{escalation, "runAsNonRoot: true, privileged: true", "drops every privilege"},
		{escalation, "runAsNonRoot: true", "drops every privilege"},
		{"{drop: [ALL]}", "{}", "drops every privilege"},
		{"runAsNonRoot: true,", "", "only the init container"},
		{"{drop: [ALL]}", "{drop: [ALL], add: [NET_ADMIN]}", "only the init container"},
		{"[NET_ADMIN]", "[NET_ADMIN, SYS_ADMIN]", "only the init container"},
		{"name: unplug", "name: other", "only the init container"},
		{"INIT", "restartPolicy: Always,", "only the init container"},
	} {
		require.ErrorContains(t, n.admit(t, c.old, c.new), c.refusal, c.new)
	}
}
