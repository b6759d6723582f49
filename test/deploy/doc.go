// Package deploy plays one scenario on real installations: Compose on the engine
// at DOCKER_HOST, and the chart on the cluster in KUBECONFIG. `make test-deploy`
// runs it. Neither variable has a default, and each test removes only what it made.
//
// A way to deploy implements target (scenario_test.go), and its test calls
// buildImages and then play. The model is ./provider, in a container of its own.
//
// Third-party images are settings, with these defaults. Nothing is pulled: a test fails at once
// if the engine lacks one. scripts/stand-in-images sets them for an engine that can't pull:
//
//	WARREN_POSTGRES_IMAGE  postgres:17-bookworm       uid 999, /var/lib/postgresql/data
//	WARREN_REDIS_IMAGE     redis:8.2-bookworm         uid 999, /data
//	WARREN_NATS_IMAGE      nats:2.14-alpine           any uid; wget
//	WARREN_S3_IMAGE        chrislusf/seaweedfs:4.18   uid 1000, /data; wget, chattr, lsattr
//	WARREN_BALANCER_IMAGE  haproxy:3.2-alpine         uid 99; wget
//
// A stand-in has sh and the programs on its PATH, but no entrypoint. So that it
// shows something about the upstream image, a deployment starts each store with an
// explicit command and user that work in both, as docker-compose.yml does.
//
// WARREN_BASE_IMAGE replaces the base of Warren's image, and WARREN_TEST_SANDBOX_IMAGE,
// which is required, is what commands run in.
package deploy
