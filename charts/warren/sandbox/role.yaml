# All that the Kubernetes driver needs. Whoever may create pods in a namespace can
# read its secrets, so give sandboxes a namespace that holds nothing else.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warren-sandbox
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, delete, get, list]
  # A WebSocket opens with a GET, and from Kubernetes 1.35 it needs create as well.
  # pods/attach only brings the keeper in, and can go if the image has it.
  - apiGroups: [""]
    resources: [pods/attach, pods/exec]
    verbs: [create, get]
