package blackbox

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	sandboxservice "warren/services/sandbox"
	"warren/services/sandbox/driver"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

func chooseImage(agent *warrentest.Agent, image string) {
	agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{SandboxImage: image}}, nil)
}

// imagesAsked makes real sandboxes, and notes the image that an engine would have used for each.
type imagesAsked struct {
	driver.Driver
	mu     sync.Mutex
	images []string
}

func (d *imagesAsked) Start(ctx context.Context, spec driver.Spec) (io.ReadWriteCloser, error) {
	d.mu.Lock()
	d.images = append(d.images, spec.Image)
	d.mu.Unlock()
	return d.Driver.Start(ctx, spec)
}

func (d *imagesAsked) take() (images []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	images, d.images = d.images, nil
	return images
}

func TestAnAgentGetsSandboxesOfItsOwnImage(t *testing.T) {
	t.Parallel()
	model, engine := fake.Start(t), &imagesAsked{Driver: realSandboxes(t)}
	admin, _ := withSandboxService(t, model, sandboxservice.Config{Driver: engine, Images: []string{"python:3.13", "node:22"}})
	require.Equal(t, []string{"python:3.13", "node:22"}, sandboxOf(admin).GetImages())
	// Even agents that would share a sandbox don't share one across images.
	admin.Must(http.MethodPatch, "/settings", &warrenv1.UpdateSettingsRequest{SandboxScope: new("user")}, nil)
	agent := admin.NewAgentIn("bypass")
	require.Empty(t, newProgram("python3", "-c", obedient).addTo(agent).GetProblem())
	marks := func(image string) string {
		chooseImage(agent, image)
		const mark = "printf x >>/scratch/marks; cat /scratch/marks"
		return strings.Join(results(agent.NewConversation(), model, execute(mark), runLine(mark)), " ")
	}

	require.Equal(t, "Exit code: 0\nx x", marks(""))
	require.False(t, slices.ContainsFunc(engine.take(), func(image string) bool { return image != "" }))
	require.Equal(t, "Exit code: 0\nx x", marks("node:22"))
	require.Equal(t, []string{"node:22", "node:22"}, engine.take())
	require.Contains(t, marks("python:3.13"), "Exit code: 0\nxx ", "the default has one sandbox under either name")
	engine.take()
	require.Regexp(t, "(?s)not offered.*not offered", marks("elsewhere.example/own:1"))
	require.Empty(t, engine.take())
	agent.Refused(http.StatusBadRequest, http.MethodPatch, agent.Path(""), `{"settings":{"sandboxImage":"two words"}}`)
}

func TestPackagesComeFromTheMirrors(t *testing.T) {
	t.Parallel()
	model, registry := fake.Start(t), servers.NPMRegistry(t)
	server := warrentest.Start(t, warrentest.Options{Model: model})
	admin := server.Admin()
	for mirror, reason := range map[string]string{
		registry.URL: "first add " + registry.URL, "mirror.example": "must be an http", "https://me:hunter2@mirror.example": "no password", "https://mirror.example/?key=hunter2": "no password",
	} {
		refusal := admin.Refused(http.StatusBadRequest, http.MethodPatch, "/settings", `{"npmMirror":"`+mirror+`"}`).Message
		assert.Contains(t, refusal, reason)
		assert.NotContains(t, refusal, "hunter2")
	}
	var host warrenv1.Host
	admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: registry.URL, Private: true, Sandbox: true, Registry: true}, &host)
	admin.Must(http.MethodPatch, "/settings", &warrenv1.UpdateSettingsRequest{PipMirror: new(registry.URL + "/simple"), NpmMirror: new(" " + registry.URL + "/ ")}, nil)

	// An image that an agent chose elsewhere means nothing to bubblewrap.
	agent, local := admin.NewAgentIn("bypass"), newProgram("python3", "-c", obedient)
	chooseImage(agent, "node:22")
	local.Env["UV_DEFAULT_INDEX"] = "https://own.example"
	require.Empty(t, local.addTo(agent).GetProblem())
	view := calling("execute", map[string]any{"command": "npm view --no-update-notifier zod name", "hosts": []string{registry.URL}})
	const show = "echo $PIP_INDEX_URL $PIP_TRUSTED_HOST $UV_DEFAULT_INDEX $NPM_CONFIG_REGISTRY"
	told := results(agent.NewConversation(), model, view, execute(show), runLine(show), execute("curl -sS --noproxy '' $NPM_CONFIG_REGISTRY"))

	at := strings.NewReplacer("URL", registry.URL, "HOST", registry.Listener.Addr().String())
	assert.Equal(t, []string{"Exit code: 0\nzod", at.Replace("Exit code: 0\nURL/simple HOST URL/simple URL/"), at.Replace("URL/simple HOST https://own.example URL/")}, told[:3])
	assert.Contains(t, told[3], "kept from reaching", "a mirror opens no host that the call has not named")
	assert.Empty(t, sandboxOf(admin).GetImages())

	admin.Must(http.MethodDelete, "/egress-hosts/"+host.GetId(), nil, nil)
	admin.Must(http.MethodPatch, "/settings", &warrenv1.UpdateSettingsRequest{NpmMirror: new("")}, nil)
	assert.Equal(t, "Exit code: 0\n[]", results(agent.NewConversation(), model, execute("echo [$NPM_CONFIG_REGISTRY]"))[0])
}
