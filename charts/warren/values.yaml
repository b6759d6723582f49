# No value is a secret: each is read from a Secret in the release's namespace.
# docs/kubernetes.md explains the chart, and examples/production.yaml is a place to start.

# The address that users see, such as https://warren.example.com.
# Without it, Warren expects `kubectl port-forward` on http://localhost:8080.
publicURL: ""

images:
  # Replaces the registry of every image below, as in registry.example.com/mirror.
  registry: ""
  pullPolicy: IfNotPresent
  # Names of Secrets. The sandboxes' namespace needs its own copies.
  pullSecrets: []
  # Empty is warren:<the chart's appVersion>, and warren-sandbox:<the same>.
  warren: ""
  sandbox: ""
  # Further images for sandboxes, from which an agent's editors may choose.
  otherSandboxes: []
  # These are only for a trial's stores.
  postgres: postgres:17-bookworm
  nats: nats:2.14-alpine
  redis: redis:8.2-bookworm
  s3: chrislusf/seaweedfs:4.18
  haproxy: haproxy:3.2-alpine

keys:
  # Has secret-key and sandbox-key, and may have spare-secret-key and admin-password.
  # Without it, <release>-keys is created once, and outlasts the release.
  existingSecret: ""

# Each store is a url without a password, or a Secret that has a whole URL.
# Given neither, the chart runs a single node of it, for a trial.
postgres: { url: "", existingSecret: "", existingSecretKey: url }
nats: { url: "", existingSecret: "", existingSecretKey: url }
redis: { url: "", existingSecret: "", existingSecretKey: url }
s3: { url: "", existingSecret: "", existingSecretKey: url }

trial:
  # Has postgres, nats, redis and s3: passwords of letters and digits.
  # Without it, <release>-trial is created once, and outlasts the release.
  existingSecret: ""
  storageClass: ""
  postgres:
    size: 10Gi
    resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }
  s3:
    size: 20Gi
    resources: { requests: { cpu: 50m, memory: 256Mi }, limits: { memory: 1Gi } }
  nats:
    resources: { requests: { cpu: 10m, memory: 32Mi }, limits: { memory: 256Mi } }
  redis:
    resources: { requests: { cpu: 10m, memory: 32Mi }, limits: { memory: 256Mi } }

# Models can also be added in the console.
model:
  # As provider:name.
  default: ""
  embedding: ""
  # Its keys become variables, such as OPENAI_API_KEY and OPENAI_BASE_URL.
  existingSecret: ""

oidc:
  issuer: ""
  clientID: ""
  # Has the client's secret, if there is one.
  existingSecret: ""
  existingSecretKey: client-secret
  # Groups, @domain, or "*".
  admit: []
  adminGroup: ""

# PEM certificates to trust besides the system's, from a ConfigMap or a Secret.
caFile: { existingConfigMap: "", existingSecret: "", key: ca.crt }

proxy:
  # For both HTTP and HTTPS. One with a password goes in a Secret.
  url: ""
  existingSecret: ""
  existingSecretKey: url
  # Besides loopback, the cluster's services and its API server.
  noProxy: []

# Private hosts and networks that agents' tools may reach.
egressAllow: []
# Networks of the proxies in front of Warren, whose X-Forwarded-For is believed.
trustedProxies: []

ingress:
  # For the host of publicURL.
  enabled: false
  className: ""
  # Has the certificate. Leave it empty if TLS ends elsewhere.
  existingSecret: ""
  annotations:
    # Answers are event streams, and an upload can have 256 MiB and take an hour.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-body-size: 260m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"

networkPolicy:
  enabled: true
  # Peers that may call gateways and connectors. Empty is everyone.
  from: []
  # Peers that may read metrics. Empty is every pod in the cluster.
  metricsFrom: []

telemetry:
  logLevel: info
  logFormat: json
  otlp:
    # Where traces go. Empty is nowhere.
    endpoint: ""
    protocol: http/protobuf
    # Its keys become variables, such as OTEL_EXPORTER_OTLP_HEADERS.
    existingSecret: ""
  # The first two need the Prometheus Operator, and the last Grafana's sidecar.
  podMonitor: { enabled: false, labels: {} }
  rules: { enabled: false, labels: {} }
  dashboard: { enabled: false, labels: { grafana_dashboard: "1" } }

# For every pod that reaches the stores, and so not for the sandbox service.
serviceAccountAnnotations: {}
env: []
envFrom: []
volumes: []
volumeMounts: []

# The four services take the same settings. Any of Warren's flags can go in env, as a WARREN_ variable.
gateway:
  # With autoscaling, the least.
  replicas: 2
  # cpu is the percentage of its request that a pod should use.
  autoscaling: { enabled: true, maxReplicas: 6, cpu: 70 }
  resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }
  # How long a pod that is to stop goes on serving, while its callers learn of that.
  drainSeconds: 10
  env: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

connector:
  replicas: 1
  autoscaling: { enabled: false, maxReplicas: 4, cpu: 70 }
  resources: { requests: { cpu: 50m, memory: 128Mi }, limits: { memory: 512Mi } }
  drainSeconds: 10
  env: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

runner:
  replicas: 2
  autoscaling:
    enabled: true
    maxReplicas: 10
    cpu: 70
    # Runs mostly wait for a model, so their number says more than CPU does.
    runs:
      # none, external (a metrics adapter) or keda.
      source: none
      # Active and queued runs for each runner.
      target: 500
      # For external: the adapter's name for their sum.
      metric: warren_runs_demand
      # For keda: where to ask, and a TriggerAuthentication if that needs one.
      prometheusURL: ""
      authenticationRef: ""
  resources: { requests: { cpu: 200m, memory: 512Mi }, limits: { memory: 2Gi } }
  # Runners and sandbox services are found by DNS, which clusters cache for up to 30 s.
  drainSeconds: 30
  # How long steps in flight may then take to finish.
  graceSeconds: 25
  env: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# The service. A sandbox ends with its service, so each scale-in costs some users their /scratch.
sandbox:
  # Without it, agents run no commands, and the chart makes nothing outside its namespace.
  enabled: true
  replicas: 1
  autoscaling: { enabled: false, maxReplicas: 4, cpu: 70 }
  resources: { requests: { cpu: 100m, memory: 128Mi }, limits: { memory: 1Gi } }
  drainSeconds: 30
  # How long commands in flight may then take to finish.
  graceSeconds: 120
  env: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# The pods that it makes.
sandboxes:
  # Empty is <the release's namespace>-sandboxes. It must hold nothing else.
  namespace: ""
  createNamespace: true
  # Set this only if you have seen the cluster enforce a NetworkPolicy.
  # Their namespace is then restricted, and the policy alone keeps commands off the network.
  trustNetworkPolicy: false
  # Such as gvisor. Its scheduling can also give sandboxes nodes of their own.
  runtimeClassName: ""
  perService: 32
  cpus: 2
  memoryMiB: 1024
  diskMiB: 2048

backup:
  # A claim on storage that outlasts the cluster.
  existingClaim: ""
  # Each keeps its latest backup there under its name, as in {daily: "0 3 * * *", weekly: "0 4 * * 0"}.
  schedules: {}
  # Also for a restore.
  resources: { requests: { cpu: 100m, memory: 256Mi }, limits: { memory: 1Gi } }

restore:
  # Runs `warren restore` in place of the services.
  enabled: false
  # A file in backup.existingClaim. Empty is what `kubectl attach` sends.
  file: ""
