package kubernetes

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/services/sandbox/driver"
)

func TestAPodHasTheImageThatWasAskedFor(t *testing.T) {
	t.Parallel()
	d := Driver{config: Config{Image: "usual"}}
	for asked, want := range map[string]string{"": "usual", "other": "other"} {
		pod, err := d.pod(driver.Spec{Image: asked})
		require.NoError(t, err)
		var images []string
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			images = append(images, container.Image)
		}
		require.Equal(t, []string{want}, slices.Compact(images))
	}
}
