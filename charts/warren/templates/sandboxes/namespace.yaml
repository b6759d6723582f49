{{- if and .Values.sandbox.enabled .Values.sandboxes.createNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ include "warren.sandboxNamespace" . | quote }}
  labels:
    {{- include "warren.labels" (list . "sandboxes") | nindent 4 }}
    {{- /* Where it is privileged, admission.yaml takes the place of pod security. */}}
    pod-security.kubernetes.io/enforce: {{ .Values.sandboxes.trustNetworkPolicy | ternary "restricted" "privileged" }}
{{- end }}
