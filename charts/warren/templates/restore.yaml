{{- /* The services stay off meanwhile, since a restore refuses an installation that anyone has used. */}}
{{- if .Values.restore.enabled }}
apiVersion: v1
kind: Pod
metadata: {{- include "warren.metadata" (list . "restore") | nindent 2 }}
spec:
  {{- include "warren.configuredPod" (list . "restore") | nindent 2 }}
  {{- include "warren.placement" .Values.runner | indent 2 }}
  restartPolicy: Never
  containers:
    - name: restore
      {{- include "warren.configuredContainer" (list . "restore") | nindent 6 }}
      resources: {{- toYaml .Values.backup.resources | nindent 8 }}
      {{- with .Values.restore.file }}
      args: [restore, {{ printf "/backups/%s" . | quote }}]
      {{- else }}
      args: [restore, "-"]
      stdin: true
      stdinOnce: true
      {{- end }}
{{- end }}
