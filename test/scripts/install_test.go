package scripts_test

import (
	"testing"
)

// withOldNode has a Node.js that is too old, and package managers that all fail.
func withOldNode(t *testing.T) *checkout {
	t.Helper()
	c := newCheckout(t)
	c.stub(".tools/bin/node", "echo v20.9.0")
	for _, manager := range []string{"brew", "micromamba", "apt-get", "dnf", "sudo"} {
		c.stub(".tools/bin/"+manager, "exit 1")
	}
	return c
}

func TestInstallNamesWhatItCannotGet(t *testing.T) {
	withOldNode(t).run("install", "node").want(t, 1, "Node.js 20.19 or newer", "brew install node")
}

func TestInstallMovesOnToAManagerThatWorks(t *testing.T) {
	c := withOldNode(t)
	c.stub("package/node", "echo v100.0.0")
	c.stub(".tools/bin/micromamba", `while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2" && cp -R package "$2/bin"`)
	c.run("install", "node").want(t, 0, "with brew", "with micromamba")
	if again := c.run("install", "node"); again.status != 0 || again.stderr != "" {
		t.Errorf("a second run had work to do: %+v", again)
	}
}

func TestInstallSetsUpNoPrometheusServer(t *testing.T) {
	c := withOldNode(t)
	c.stub(".tools/bin/promtool", "exit 1")
	c.stub(".tools/bin/apt-get", `[ "$*" = "download -qq prometheus" ] && touch prometheus_2.42_amd64.deb`)
	c.stub(".tools/bin/dpkg-deb", `[ -f "$2" ] && mkdir -p usr/bin && echo '#!/bin/sh' >usr/bin/promtool && chmod +x usr/bin/promtool`)
	c.run("install", "promtool").want(t, 0, "with apt-get")
}
