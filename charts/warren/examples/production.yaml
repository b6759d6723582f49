# Warren on stores that someone else runs and backs up. Create the Secrets first.
publicURL: https://warren.example.com

images:
  registry: registry.example.com/warren
  pullSecrets: [registry]

keys:
  existingSecret: warren-keys

postgres: { existingSecret: warren-stores, existingSecretKey: postgres }
nats: { existingSecret: warren-stores, existingSecretKey: nats }
redis: { existingSecret: warren-stores, existingSecretKey: redis }
s3: { existingSecret: warren-stores, existingSecretKey: s3 }

model:
  existingSecret: warren-models

oidc:
  issuer: https://login.example.com
  clientID: warren
  existingSecret: warren-oidc
  admit: ["@example.com"]
  adminGroup: warren-admins

ingress:
  enabled: true
  className: nginx
  existingSecret: warren-tls
# Where the Ingress controller's pods are.
trustedProxies: [10.244.0.0/16]

networkPolicy:
  from:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: ingress-nginx } }
  metricsFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }

telemetry:
  otlp:
    endpoint: http://collector.monitoring.svc:4318
  podMonitor: { enabled: true }
  rules: { enabled: true }
  dashboard: { enabled: true }

gateway:
  resources: { requests: { cpu: "1", memory: 512Mi } }
runner:
  replicas: 3
  resources: { requests: { cpu: "1", memory: 2Gi }, limits: { memory: 4Gi } }
connector:
  replicas: 2
sandbox:
  replicas: 2

backup:
  existingClaim: warren-backups
  schedules:
    daily: "0 3 * * *"
    weekly: "0 4 * * 0"
