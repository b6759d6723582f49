//go:build kubernetes

package kubernetes_test

import (
	"context"
	"fmt"
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/drivertest"
	"warren/services/sandbox/driver/engine/enginetest"
)

func TestConformance(t *testing.T) {
	n := newNamespace(t, "privileged")
	n.create(t, "/apis/networking.k8s.io/v1/namespaces/"+n.Namespace+"/networkpolicies", shipped(t, "network-policy.yaml"))
	drivertest.Run(t, n.driver(t))
}

func TestTheNetworkIsDownWithoutAnyPolicy(t *testing.T) {
	n := newNamespace(t, "privileged")
	elsewhere := newNamespace(t, "baseline")
	elsewhere.create(t, "/api/v1/namespaces/"+elsewhere.Namespace+"/pods", fmt.Sprintf(`
metadata: {name: server}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: server
      image: %q
      imagePullPolicy: IfNotPresent
      command: [python3, -m, http.server, --bind, "::", --directory, /mnt, "8000"]
      startupProbe: {tcpSocket: {port: 8000}, periodSeconds: 1, failureThreshold: 60}
`, n.Image))
	enginetest.Eventually(t, "the server listens", func() bool {
		statuses := elsewhere.pods(t)[0].Status.ContainerStatuses
		return len(statuses) == 1 && statuses[0].Ready
	})
	fetch := "curl --silent --noproxy '*' --max-time 10 http://" + net.JoinHostPort(elsewhere.pods(t)[0].Status.PodIP, "8000")

	const couldNotConnect = 7
	require.Equal(t, couldNotConnect, drivertest.Serve(t, n.driver(t)).Shell(t, "test").Run(fetch).ExitCode)

	n.TrustNetworkPolicy, n.Owner = true, enginetest.Name()
	require.Contains(t, drivertest.Serve(t, n.driver(t)).Shell(t, "test").Run(fetch).Output, "Directory listing", "the server was there to be reached")
}

func TestASandboxAndItsClusterSeeNothingOfEachOther(t *testing.T) {
	n := newNamespace(t, "privileged")
	n.create(t, "/api/v1/namespaces/"+n.Namespace+"/services", "{metadata: {name: neighbour}, spec: {ports: [{port: 80}]}}")
	shell := drivertest.Serve(t, n.driver(t)).Shell(t, "test")

	environment := shell.Run("env").Output
	require.Contains(t, environment, "PATH=")
	require.NotRegexp(t, "KUBERNETES|NEIGHBOUR", environment)
	require.Contains(t, shell.Run("ls /var/run/secrets").Output, "No such file")
	require.Empty(t, shell.Run("find /dev /etc /.warren -type f -writable 2>/dev/null").Output, "these are on the node's disk")
	require.Contains(t, shell.Run("echo x >/.warren/closed/termination-log").Output, "Permission denied")
	require.Zero(t, shell.Run("test -O /workspace -a -O /scratch -a -O /tmp").ExitCode)

	for _, pod := range n.pods(t) {
		if pod.DeletionTimestamp != nil {
			continue
		}
		for _, container := range pod.Spec.Containers {
			log, err := n.admin.Get().Namespace(n.Namespace).Resource("pods").Name(pod.Name).SubResource("log").
				Param("container", container.Name).DoRaw(t.Context())
			require.NoError(t, err)
			require.Empty(t, string(log), container.Name)
		}
	}
}

func TestRestrictedPodSecurityNeedsTheOptOut(t *testing.T) {
	n := newNamespace(t, "restricted")
	var problem *driver.Problem
	_, err := n.driver(t).Start(t.Context(), enginetest.Spec())
	require.ErrorAs(t, err, &problem)
	require.Contains(t, problem.Reason, "--sandbox-trust-network-policy")

	n.TrustNetworkPolicy = true
	require.Equal(t, "admitted\n", drivertest.Serve(t, n.driver(t)).Shell(t, "test").Run("echo admitted").Output)
}

func TestLeftoversGoAndLiveSandboxesStay(t *testing.T) {
	n := newNamespace(t, "privileged")
	neighbour, killed := n, n
	neighbour.Owner, killed.Owner = enginetest.Name(), enginetest.Name()
	live, stuck := enginetest.Start(t, neighbour.driver(t)), enginetest.Start(t, n.driver(t))
	orphan := enginetest.StartAndKill(t, killed.settings, func(name string) { require.Equal(t, "Running", n.state(t, name)) })
	enginetest.Eventually(t, "the killed service's pod ends by itself", func() bool { return n.state(t, orphan) == "Succeeded" })

	require.NoError(t, n.driver(t).RemoveLeftovers(t.Context()))
	require.Equal(t, "gone", n.state(t, orphan))
	require.Equal(t, "gone", n.state(t, stuck))
	require.Equal(t, "Running", n.state(t, live))
}

func TestMistakesAreNamedAndLeaveNothing(t *testing.T) {
	n := newNamespace(t, "privileged")
	for _, c := range []struct {
		mistake func(*settings)
		reason  string
	}{
		{func(s *settings) { s.Account = "warren-test-stranger" }, "charts/warren/sandbox/role.yaml"},
		{func(s *settings) { s.RuntimeClass = "warren-test-absent" }, `RuntimeClass "warren-test-absent" not found`},
		{func(s *settings) { s.Image = "Not An Image" }, "InvalidImageName"},
		{func(s *settings) { s.KeeperInImage = "/no/such/warren" }, "/no/such/warren"},
	} {
		mistaken, spec := n, enginetest.Spec()
		c.mistake(&mistaken.settings)
		_, err := mistaken.driver(t).Start(t.Context(), spec)
		var problem *driver.Problem
		require.ErrorAs(t, err, &problem)
		require.Contains(t, problem.Reason, c.reason)
		require.Equal(t, "gone", n.state(t, spec.Name))
	}
}

func TestAnAbandonedStartLeavesNothing(t *testing.T) {
	n, spec := newNamespace(t, "privileged"), enginetest.Spec()
	d := n.driver(t)
	ctx, abandon := context.WithCancel(t.Context())
	failed := make(chan error, 1)
	go func() {
		_, err := d.Start(ctx, spec)
		failed <- err
	}()
	enginetest.Eventually(t, "the pod is made", func() bool { return n.state(t, spec.Name) != "gone" })
	abandon()
	require.ErrorIs(t, <-failed, context.Canceled)
	require.Equal(t, "gone", n.state(t, spec.Name))
}
