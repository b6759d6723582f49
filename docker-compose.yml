# Warren on one machine: `docker compose up --detach --wait`. See docs/compose.md.
#
# Settings come from the environment or from .env. A variable that is listed with no value is passed on if it is set.
name: warren

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }

x-check: &check
  interval: 5s
  timeout: 10s
  retries: 6
  start_period: 5m

x-ca-file: &ca-file ${WARREN_CA_FILE:-/dev/null}:/etc/warren/ca.pem:ro

# What every service of Warren is told.
x-site: &site
  WARREN_LOG_LEVEL:
  WARREN_LOG_FORMAT:
  WARREN_METRICS_LISTEN: ":9464"
  WARREN_CA_FILE: ${WARREN_CA_FILE:+/etc/warren/ca.pem}
  HTTP_PROXY: ${HTTP_PROXY:-${http_proxy:-}}
  HTTPS_PROXY: ${HTTPS_PROXY:-${https_proxy:-}}
  NO_PROXY: s3,tempo,${NO_PROXY:-${no_proxy:-}}
  # The only profile is telemetry.
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-${COMPOSE_PROFILES:+http://tempo:4318}}
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_HEADERS:

# What all but the sandbox service are told besides.
x-state: &state
  <<: *site
  WARREN_DATABASE_URL_FILE: /run/secrets/database-url
  WARREN_BLOB_URL_FILE: /run/secrets/blob-url
  WARREN_NATS_URL_FILE: /run/secrets/nats-url
  # A runner has it for `warren doctor`.
  WARREN_REDIS_URL_FILE: /run/secrets/redis-url
  WARREN_SECRET_KEY_FILE: /run/secrets/secret-key
  WARREN_SECRET_KEY:
  WARREN_SPARE_SECRET_KEY:
  WARREN_PUBLIC_URL: ${WARREN_PUBLIC_URL:-http://localhost:${WARREN_PORT:-8080}}
  WARREN_EGRESS_ALLOW:
  WARREN_MODEL:
  WARREN_EMBEDDING_MODEL:
  ANTHROPIC_API_KEY:
  ANTHROPIC_BASE_URL:
  AZURE_OPENAI_API_KEY:
  AZURE_OPENAI_BASE_URL:
  AZURE_OPENAI_ENDPOINT:
  DASHSCOPE_API_KEY:
  DASHSCOPE_BASE_URL:
  DEEPSEEK_API_KEY:
  DEEPSEEK_BASE_URL:
  GEMINI_API_KEY:
  GEMINI_BASE_URL:
  LLAMACPP_API_KEY:
  LLAMACPP_BASE_URL:
  MOONSHOT_API_KEY:
  MOONSHOT_BASE_URL:
  OLLAMA_API_KEY:
  OLLAMA_BASE_URL:
  OPENAI_API_KEY:
  OPENAI_BASE_URL:
  OPENROUTER_API_KEY:
  OPENROUTER_BASE_URL:
  VLLM_API_KEY:
  VLLM_BASE_URL:
  ZAI_API_KEY:
  ZAI_BASE_URL:
  ZHIPUAI_API_KEY:
  ZHIPUAI_BASE_URL:

x-warren: &warren
  <<: *confined
  image: ${WARREN_IMAGE:-warren:local}
  # It is built here, and whatever a registry has under that name is someone else's.
  pull_policy: &pull-policy ${WARREN_PULL_POLICY:-never}
  healthcheck:
    <<: *check
    test: [CMD, warren, probe, "http://127.0.0.1:9464/readyz"]
  # Longer than a runner's steps (25 s) and a gateway's requests (10 s) are given.
  stop_grace_period: 35s
  extra_hosts: ["host.docker.internal:host-gateway"]
  depends_on:
    postgres: { condition: service_healthy }
    s3: { condition: service_healthy }
    nats: { condition: service_started }
    redis: { condition: service_started }

x-after-secrets: &after-secrets
  secrets: { condition: service_completed_successfully }

services:
  balancer:
    <<: *confined
    image: &haproxy-image ${WARREN_BALANCER_IMAGE:-haproxy:3.2-alpine}
    user: "99:99"
    # Warren's lists have commas between, and HAProxy's spaces.
    entrypoint: [sh, -c, 'TRUSTED_PROXIES=$$(echo "$$TRUSTED_PROXIES" | tr , " ") exec haproxy -W -db -f /etc/warren/haproxy.cfg']
    environment:
      TRUSTED_PROXIES: ${WARREN_TRUSTED_PROXIES:-0.0.0.0/32}
      GRAFANA_HOST: ${WARREN_GRAFANA_HOST:-grafana.localhost}
    ports: ["${WARREN_BIND:-127.0.0.1}:${WARREN_PORT:-8080}:8080"]
    volumes: [./deploy/compose/haproxy.cfg:/etc/warren/haproxy.cfg:ro]
    networks: [edge]
    # While a service is down, no other DNS server may answer for its name.
    dns: [127.0.0.1]
    stop_signal: SIGTERM
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8080/readyz"]

  gateway:
    <<: *warren
    # The other services use the image that this one builds.
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args:
        BASE: ${WARREN_BASE_IMAGE:-gcr.io/distroless/static-debian13:nonroot}
        NODE: ${WARREN_NODE_IMAGE:-node:24-bookworm-slim}
        GO: ${WARREN_GO_IMAGE:-golang:1.26-bookworm}
        PYTHON: ${WARREN_PYTHON_IMAGE:-python:3.13-slim-bookworm}
        COMMIT: ${WARREN_COMMIT:-}
        GOPROXY:
        NPM_CONFIG_REGISTRY:
        PIP_INDEX_URL:
        PIP_TRUSTED_HOST:
    command: [gateway, --listen=:8080, --runners=dns:///runner:9090]
    deploy: { replicas: 2 }
    environment:
      <<: *state
      # Docker's networks. The balancer replaces X-Forwarded-For, so no client's own gets here.
      WARREN_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      WARREN_ADMIN_PASSWORD:
      WARREN_OIDC_ISSUER:
      WARREN_OIDC_CLIENT_ID:
      WARREN_OIDC_CLIENT_SECRET:
      WARREN_OIDC_ADMIT:
      WARREN_OIDC_ADMIN_GROUP:
    tmpfs: []
    volumes: [gateway-secrets:/run/secrets:ro, spool:/tmp, *ca-file]
    networks: [edge, stores, telemetry]

  runner:
    <<: *warren
    command: [runner, --listen=:9090]
    deploy:
      replicas: ${WARREN_RUNNER_REPLICAS:-1}
    environment:
      <<: *state
      WARREN_SANDBOXES: dns:///sandbox:9091
      WARREN_SANDBOX_KEY_FILE: /run/secrets/sandbox-key
    tmpfs: []
    volumes: [runner-secrets:/run/secrets:ro, spool:/tmp, *ca-file]
    networks: [sandbox, stores, telemetry]

  connector:
    <<: *warren
    command: [connector, --listen=:8081, --runners=dns:///runner:9090]
    environment: *state
    volumes: [gateway-secrets:/run/secrets:ro, *ca-file]
    networks: [edge, stores, telemetry]

  sandbox:
    <<: *warren
    command: [sandbox, --listen=:9091, --sandbox=docker, --sandbox-docker-host=unix:///run/engine.sock]
    # The socket's group differs between machines, and whoever has the socket is root there anyway.
    user: "0:0"
    # It finds what it left on the engine by its host name, so there is one of it, always with the same.
    container_name: ${COMPOSE_PROJECT_NAME}-sandbox
    hostname: sandbox
    environment:
      <<: *site
      WARREN_SANDBOX_KEY_FILE: /run/secrets/sandbox-key
      WARREN_SANDBOX_IMAGE: &sandbox-image ${WARREN_SANDBOX_IMAGE:-warren-sandbox:local}
      WARREN_SANDBOX_IMAGES:
      WARREN_SANDBOX_DOCKER_RUNTIME:
      WARREN_SANDBOX_CPUS:
      WARREN_SANDBOX_MEMORY_MIB:
      WARREN_SANDBOX_DISK_MIB:
      WARREN_MAX_SANDBOXES:
    volumes:
      - sandbox-secrets:/run/secrets:ro
      - ${WARREN_DOCKER_SOCKET:-/var/run/docker.sock}:/run/engine.sock
      - *ca-file
    networks: [sandbox, telemetry]
    depends_on:
      <<: *after-secrets
      sandbox-image: { condition: service_completed_successfully }

  # Only here so that Compose builds or pulls the image.
  sandbox-image:
    <<: *confined
    image: *sandbox-image
    pull_policy: *pull-policy
    build:
      context: deploy/sandbox
      args:
        BASE: ${WARREN_NODE_IMAGE:-node:24-bookworm-slim}
        APT_MIRROR:
        PIP_INDEX_URL:
        PIP_TRUSTED_HOST:
        NPM_CONFIG_REGISTRY:
    user: "65534:65534"
    entrypoint: [sh, -c, exit]
    restart: "no"
    network_mode: none

  secrets:
    <<: *confined
    image: &postgres-image ${WARREN_POSTGRES_IMAGE:-postgres:17-bookworm}
    user: "0:0"
    entrypoint: [sh, /etc/warren/secrets.sh]
    restart: "no"
    network_mode: none
    volumes:
      - ./deploy/compose/secrets.sh:/etc/warren/secrets.sh:ro
      - secrets:/secrets
      - postgres:/var/lib/postgresql/data:ro
      - gateway-secrets:/for/gateway
      - runner-secrets:/for/runner
      - sandbox-secrets:/for/sandbox
      - postgres-secrets:/for/postgres
      - nats-secrets:/for/nats
      - redis-secrets:/for/redis
      - s3-secrets:/for/s3
      - grafana-secrets:/for/grafana

  postgres:
    <<: *confined
    image: *postgres-image
    user: "999:999"
    entrypoint: [sh, /etc/warren/postgres.sh]
    volumes:
      - ./deploy/compose/postgres.sh:/etc/warren/postgres.sh:ro
      - postgres-secrets:/run/secrets:ro
      - postgres:/var/lib/postgresql/data
    networks: [stores]
    depends_on: *after-secrets
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 1m
    healthcheck:
      <<: *check
      test: [CMD, pg_isready, --host=127.0.0.1, --username=warren, --dbname=postgres]

  # It has ports that ask for no password, so it has no network.
  seaweedfs:
    <<: *confined
    image: ${WARREN_S3_IMAGE:-chrislusf/seaweedfs:4.18}
    user: "1000:1000"
    entrypoint:
      - sh
      - /etc/warren/seaweedfs.sh
      - -master.volumeSizeLimitMB=1024
      - -s3.config=/run/secrets/s3.json
      - -s3.localSocket=/var/tmp/s3.sock
    volumes:
      - ./charts/warren/seaweedfs.sh:/etc/warren/seaweedfs.sh:ro
      - s3-secrets:/run/secrets:ro
      - s3-socket:/var/tmp
      - s3:/data
    network_mode: none
    depends_on: *after-secrets
    stop_grace_period: 30s
    healthcheck: &s3-check
      <<: *check
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8333/healthz"]

  s3:
    <<: *confined
    image: *haproxy-image
    # The socket's owner.
    user: "1000:1000"
    entrypoint: [haproxy, -W, -db, -f, /etc/warren/s3.cfg]
    volumes: [./deploy/compose/s3.cfg:/etc/warren/s3.cfg:ro, s3-socket:/var/tmp:ro]
    networks: [stores]
    depends_on: [seaweedfs]
    stop_signal: SIGTERM
    healthcheck: *s3-check

  nats:
    <<: *confined
    image: ${WARREN_NATS_IMAGE:-nats:2.14-alpine}
    user: "65534:65534"
    entrypoint: [nats-server, --config, /run/secrets/nats.conf, --http_port, "8222"]
    volumes: [nats-secrets:/run/secrets:ro]
    networks: [stores]
    depends_on: *after-secrets
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  # It holds only counters, which may be lost.
  redis:
    <<: *confined
    image: ${WARREN_REDIS_IMAGE:-redis:8.2-bookworm}
    user: "999:999"
    entrypoint: [redis-server, /run/secrets/redis.conf, --save, ""]
    tmpfs: [/tmp, /data]
    volumes: [redis-secrets:/run/secrets:ro]
    networks: [stores]
    depends_on: *after-secrets
    healthcheck:
      <<: *check
      test: [CMD-SHELL, "redis-cli ping | grep -q NOAUTH"]

  prometheus:
    <<: *confined
    profiles: [telemetry]
    image: ${WARREN_PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    user: "65534:65534"
    entrypoint: [prometheus, --config.file=/etc/warren/prometheus.yaml, --storage.tsdb.path=/prometheus]
    volumes:
      - ./deploy/compose/prometheus.yaml:/etc/warren/prometheus.yaml:ro
      - ./deploy/prometheus/alerts.yaml:/etc/warren/alerts.yaml:ro
      - prometheus:/prometheus
    networks: [telemetry]

  tempo:
    <<: *confined
    profiles: [telemetry]
    image: ${WARREN_TEMPO_IMAGE:-grafana/tempo:2.10.7}
    user: "10001:10001"
    entrypoint: [/tempo, -config.file=/etc/warren/tempo.yaml]
    volumes: [./deploy/compose/tempo.yaml:/etc/warren/tempo.yaml:ro, tempo:/var/tempo]
    networks: [telemetry]

  grafana:
    <<: *confined
    profiles: [telemetry]
    image: ${WARREN_GRAFANA_IMAGE:-grafana/grafana:12.4.4}
    user: "472:0"
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/password
      GF_SERVER_ROOT_URL: http://${WARREN_GRAFANA_HOST:-grafana.localhost}:${WARREN_PORT:-8080}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    volumes:
      - ./deploy/compose/grafana-datasources.yaml:/etc/grafana/provisioning/datasources/warren.yaml:ro
      - ./deploy/compose/grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/warren.yaml:ro
      - ./deploy/grafana:/etc/warren/dashboards:ro
      - grafana-secrets:/run/secrets:ro
      - grafana:/var/lib/grafana
    networks: [edge, telemetry]
    depends_on: *after-secrets

networks:
  edge:
  sandbox:
  stores: { internal: true }
  telemetry: { internal: true }

volumes:
  # These three are the installation.
  secrets:
  postgres:
  s3:
  prometheus:
  tempo:
  grafana:
  # For what is too large for memory: uploaded archives, and the database during a backup. Its files have no names.
  spool:
  s3-socket:
  # Each service's share of the secrets, written again at every start.
  gateway-secrets:
  runner-secrets:
  sandbox-secrets:
  postgres-secrets:
  nats-secrets:
  redis-secrets:
  s3-secrets:
  grafana-secrets:
