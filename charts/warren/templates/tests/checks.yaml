{{- /* A model may not have been added yet, and looking for every file can take long. */}}
{{- $checks := dict "doctor" (list "doctor" "--check-timeout=2m" (printf "--skip=model,files%s" (.Values.sandbox.enabled | ternary "" ",sandbox"))) }}
{{- range list "gateway" "connector" }}
{{- $_ := set $checks . (list "probe" (printf "http://%s/readyz" (include "warren.address" (list $ .)))) }}
{{- end }}
{{- range $name, $args := .Values.restore.enabled | ternary (dict) $checks }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "warren.name" $ }}-test-{{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "warren.labels" (list $ "test") | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- $doctor := eq $name "doctor" }}
  {{- if $doctor }}
  {{- include "warren.configuredPod" (list $ "test") | nindent 2 }}
  {{- else }}
  {{- include "warren.pod" (list $ 65532) | nindent 2 }}
  automountServiceAccountToken: false
  {{- end }}
  {{- include "warren.placement" $.Values.runner | indent 2 }}
  restartPolicy: Never
  containers:
    - name: test
      {{- if $doctor }}
      {{- include "warren.configuredContainer" (list $ "test") | nindent 6 }}
      {{- else }}
      {{- include "warren.container" (list $ "warren") | nindent 6 }}
      {{- end }}
      args: {{ toJson $args }}
      resources: { requests: { cpu: 10m, memory: 64Mi }, limits: { memory: 512Mi } }
{{- end }}
