# A cluster that enforces policies, and has KEDA.
sandboxes: { namespace: jail, trustNetworkPolicy: true }
networkPolicy: { enabled: false }
keys: { existingSecret: keys }
trial: { existingSecret: trial }
caFile: { existingSecret: roots, key: bundle.pem }
proxy: { url: "http://proxy.example:3128" }
runner:
  autoscaling:
    runs: { source: keda, prometheusURL: "http://prometheus:9090", authenticationRef: prometheus }
