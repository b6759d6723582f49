{{- range $service := include "warren.services" . | fromJsonArray }}
{{- $values := get $.Values $service }}
{{- $scaling := $values.autoscaling }}
{{- $runs := $scaling.runs | default dict }}
{{- $name := printf "%s-%s" (include "warren.name" $) $service }}
{{- if and $scaling.enabled (eq ($runs.source | default "none") "keda") }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "warren.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ $name }} }
  minReplicaCount: {{ $values.replicas }}
  maxReplicaCount: {{ $scaling.maxReplicas }}
  triggers:
    - type: cpu
      metricType: Utilization
      metadata: { value: {{ quote $scaling.cpu }} }
    - type: prometheus
      metadata:
        serverAddress: {{ quote $runs.prometheusURL }}
        {{- /* Each runner reports its own active runs, and the whole queue. */}}
        {{- $pods := printf "{namespace=%q,pod=~%q}" $.Release.Namespace (printf "%s-.*" $name) }}
        query: {{ printf "sum(warren_runs_active%s) + max(warren_runs_queued%s)" $pods $pods | quote }}
        threshold: {{ int $runs.target | quote }}
        ignoreNullValues: "false"
      {{- with $runs.authenticationRef }}
      authenticationRef: { name: {{ quote . }} }
      {{- end }}
{{- else if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "warren.metadata" (list $ $service) | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $name }} }
  minReplicas: {{ $values.replicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: {{ $scaling.cpu }} } }
    {{- if eq ($runs.source | default "none") "external" }}
    - type: External
      external:
        metric: { name: {{ quote $runs.metric }} }
        target: { type: AverageValue, averageValue: {{ int $runs.target | quote }} }
    {{- end }}
{{- end }}
{{- end }}
