{{- with .Values.telemetry }}
{{- if .podMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "warren.metadata" (list $ "metrics") | nindent 2 }}
    {{- with .podMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "warren.release" $ | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
      relabelings:
        - action: replace
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: job
          replacement: warren-$1
{{- end }}
{{- if .rules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "warren.metadata" (list $ "alerts") | nindent 2 }}
    {{- with .rules.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- $.Files.Get "monitoring/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "warren.metadata" (list $ "dashboard") | nindent 2 }}
    {{- with .dashboard.labels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  warren.json: {{ $.Files.Get "monitoring/warren.json" | toJson }}
{{- end }}
{{- end }}
