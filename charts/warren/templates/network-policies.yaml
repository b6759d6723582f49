{{- /* These are a second wall: every call between services is signed, and every store has a password. */}}
{{- define "warren.peers" -}}
- podSelector:
    matchLabels: {{- include "warren.release" (first .) | nindent 6 }}
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: {{ rest . | toJson }} }
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $services := include "warren.services" . | fromJsonArray }}
{{- range $component := concat $services (include "warren.trialStores" . | fromJsonArray) }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "warren.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "warren.selector" (list $ $component) | nindent 6 }}
  {{- /* Services call models and tools wherever those are. Stores call nothing. */}}
  policyTypes: [Ingress{{ if not (has $component $services) }}, Egress{{ end }}]
  ingress:
    - ports: [{ port: {{ include "warren.port" $component }} }]
      {{- if eq $component "runner" }}
      from: {{- include "warren.peers" (list $ "gateway" "connector" "test") | nindent 8 }}
      {{- else if eq $component "sandbox" }}
      from: {{- include "warren.peers" (list $ "runner" "test") | nindent 8 }}
      {{- else if not (has $component $services) }}
      from: {{- include "warren.peers" (list $ "gateway" "connector" "runner" "backup" "restore" "test") | nindent 8 }}
      {{- else if $.Values.networkPolicy.from }}
      from:
        {{- include "warren.peers" (list $ "test") | nindent 8 }}
        {{- toYaml $.Values.networkPolicy.from | nindent 8 }}
      {{- end }}
    {{- if has $component $services }}
    - ports: [{ port: {{ include "warren.port" "metrics" }} }]
      from: {{ $.Values.networkPolicy.metricsFrom | default (list (dict "namespaceSelector" dict)) | toJson }}
    {{- end }}
{{- end }}
{{- end }}
