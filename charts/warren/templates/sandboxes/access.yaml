{{- if .Values.sandbox.enabled }}
{{- $metadata := include "warren.metadata" (list . "sandboxes") | fromYaml }}
{{- $_ := set $metadata "namespace" (include "warren.sandboxNamespace" .) }}
{{- /* No value turns the network policy off, since it may be all that confines commands. */}}
{{- range list "sandbox/role.yaml" "sandbox/network-policy.yaml" }}
{{ set ($.Files.Get . | fromYaml) "metadata" $metadata | toYaml }}
---
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $metadata.name }} }
subjects:
  - { kind: ServiceAccount, name: {{ include "warren.name" . }}-sandbox, namespace: {{ quote .Release.Namespace }} }
{{- end }}
