package docker_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moby/moby/api/types/system"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/docker"
)

func TestOnlyTheGivenHostIsUsed(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("DOCKER_HOST was used") }))
	defer other.Close()
	t.Setenv("DOCKER_HOST", "tcp://"+other.Listener.Addr().String())

	for _, host := range []string{"", "docker.sock", "unix://", "tcp://docker", "ssh://me@docker"} {
		_, err := docker.New(docker.Config{Host: host})
		require.ErrorContains(t, err, "must be unix:///path or tcp://host:port", host)
	}

	host := "unix://" + filepath.Join(t.TempDir(), "absent")
	d, err := docker.New(docker.Config{Host: host})
	require.NoError(t, err)
	var problem *driver.Problem
	require.ErrorAs(t, d.Check(t.Context()), &problem)
	require.Contains(t, problem.Reason, "can't be reached at "+host)
	require.Regexp(t, `[^.?][.?]$`, problem.Reason)
}

// As rootless Docker without delegated cgroups would answer.
func TestAnEngineThatWouldDropLimitsIsRefused(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/info") {
			assert.NoError(t, json.NewEncoder(w).Encode(system.Info{OSType: "linux", SecurityOptions: []string{"name=seccomp,profile=unconfined"}}))
		}
	}))
	defer server.Close()

	d, err := docker.New(docker.Config{Host: "tcp://" + server.Listener.Addr().String(), Runtime: "runsc"})
	require.NoError(t, err)
	require.EqualError(t, d.Check(t.Context()),
		"This Docker engine lacks memory limits, process limits, CPU limits, a seccomp profile, the runtime runsc.")
}

func TestTheImageThatWasAskedForIsPulled(t *testing.T) {
	t.Parallel()
	pulled := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/images/create") {
			pulled <- r.FormValue("fromImage") + ":" + r.FormValue("tag")
		}
		if strings.Contains(r.URL.Path, "/images/") {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	defer server.Close()
	d, err := docker.New(docker.Config{Host: "tcp://" + server.Listener.Addr().String(), Image: "usual"})
	require.NoError(t, err)

	_, err = d.Start(t.Context(), driver.Spec{Image: "registry.example/other:1"})

	require.ErrorContains(t, err, "The image registry.example/other:1 can't be pulled")
	require.Equal(t, "registry.example/other:1", <-pulled)
}
