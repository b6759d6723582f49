{{- /* A model may not have been added yet, and checking every file takes too long. */}}
apiVersion: v1
kind: Pod
metadata:
  {{- include "warren.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "warren.configuredPod" (list . "test") | nindent 2 }}
  {{- include "warren.placement" .Values.runner | indent 2 }}
  restartPolicy: Never
  containers:
    - name: doctor
      {{- include "warren.configuredContainer" (list . "test") | nindent 6 }}
      args:
        - doctor
        - --skip=model,files{{ if not .Values.sandbox.enabled }},sandbox{{ end }}
        - --check-timeout=2m
        {{- range list "gateway" "connector" }}
        - --probe=http://{{ include "warren.address" (list $ .) }}/readyz
        {{- end }}
      resources: { requests: { cpu: 10m, memory: 64Mi }, limits: { memory: 512Mi } }
