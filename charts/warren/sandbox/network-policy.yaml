# Denies sandboxes all traffic, on a cluster that enforces policies. It is a second
# wall by default, and the only one with --sandbox-trust-network-policy.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: warren-sandbox
spec:
  podSelector:
    matchExpressions:
      - { key: warren.sandbox/owner, operator: Exists }
  policyTypes: [Ingress, Egress]
