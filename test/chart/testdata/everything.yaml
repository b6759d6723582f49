# A trial's stores, but for one, with every option that goes with them.
publicURL: http://Warren.example:8080/
images:
  registry: mirror.example:5000/team/
  pullPolicy: Always
  pullSecrets: [pull]
  warren: localhost/warren@sha256:0000000000000000000000000000000000000000000000000000000000000000
  sandbox: other.example/tools/sandbox:1
  otherSandboxes: ["r-base:4", "other.example/tools/tex:1"]
redis: { url: "rediss://redis.example" }
trial: { storageClass: fast }
model: { default: "openai:m", embedding: "openai:e", existingSecret: models }
oidc:
  issuer: https://login.example
  clientID: "0123"
  existingSecret: oidc
  admit: ["*", 'the "A": team']
  adminGroup: admins
caFile: { existingConfigMap: roots }
proxy: { existingSecret: proxy, noProxy: [.corp.example] }
egressAllow: [git.corp.example, 10.1.0.0/16]
trustedProxies: [10.0.0.0/8]
ingress: { enabled: true }
telemetry:
  otlp: { endpoint: "http://collector:4317", protocol: grpc, existingSecret: otlp }
  podMonitor: { enabled: true, labels: { release: prometheus } }
  rules: { enabled: true, labels: { release: prometheus } }
serviceAccountAnnotations: { example.com/role: files }
env:
  - { name: WARREN_LOG_LEVEL, value: warn }
  - { name: OPENAI_API_KEY, valueFrom: { secretKeyRef: { name: models, key: openai } } }
envFrom:
  - secretRef: { name: aws }
volumes:
  - { name: client, secret: { secretName: client } }
volumeMounts:
  - { name: client, mountPath: /etc/client }
runner:
  autoscaling: { runs: { source: external } }
  env: [{ name: WARREN_LOG_LEVEL, value: debug }]
  podAnnotations: { example.com/note: "1" }
  podLabels: { team: a, app.kubernetes.io/component: other }
  nodeSelector: { pool: a }
  tolerations: [{ key: pool, operator: Exists }]
  affinity: { podAntiAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [] } }
  priorityClassName: high
connector:
  autoscaling: { enabled: true }
  drainSeconds: 0
sandbox:
  autoscaling: { enabled: true }
sandboxes: { runtimeClassName: gvisor, cpus: 0.5, diskMiB: 1048576 }
backup:
  existingClaim: backups
  schedules: { daily: "0 3 * * *" }
