{{- if not .Values.restore.enabled }}
{{- range $name, $schedule := .Values.backup.schedules }}
---
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "warren.metadata" (list $ (printf "backup-%s" $name)) | nindent 2 }}
spec:
  schedule: {{ quote $schedule }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          labels: {{- include "warren.selector" (list $ "backup") | nindent 12 }}
        spec:
          {{- include "warren.configuredPod" (list $ "backup") | nindent 10 }}
          {{- include "warren.placement" $.Values.runner | indent 10 }}
          restartPolicy: Never
          containers:
            - name: backup
              {{- include "warren.configuredContainer" (list $ "backup") | nindent 14 }}
              args: [backup, /backups/{{ $name }}.backup]
              resources: {{- toYaml $.Values.backup.resources | nindent 16 }}
{{- end }}
{{- end }}
