apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "warren.metadata" (list . "services") | nindent 2 }}
  {{- with .Values.serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- if .Values.sandbox.enabled }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "warren.metadata" (list . "sandbox") | nindent 2 }}
{{- end }}
