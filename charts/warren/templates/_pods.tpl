{{/* The start of every pod's spec. Takes the root context and a user id. */}}
{{- define "warren.pod" -}}
{{- $ := first . -}}
{{- /* Kubernetes would set WARREN_… variables for the Services, and those are Warren's flags. */ -}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- with $.Values.images.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}

{{/* The start of every container. Takes the root context and a key of .Values.images. */}}
{{- define "warren.container" -}}
image: {{ include "warren.image" . | quote }}
imagePullPolicy: {{ (first .).Values.images.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/* Takes a service's values. */}}
{{- define "warren.placement" -}}
{{- range $key, $value := pick . "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ toYaml (dict $key $value) }}
{{- end }}
{{- end }}
{{- end }}

{{/* The spec of a pod that has Warren's settings, all but its containers. Takes the root context and a component. */}}
{{- define "warren.configuredPod" -}}
{{- $ := first . -}}
{{- $sandbox := eq (last .) "sandbox" -}}
{{ include "warren.pod" (list $ 65532) }}
serviceAccountName: {{ include "warren.name" $ }}-{{ $sandbox | ternary "sandbox" "services" }}
automountServiceAccountToken: {{ $sandbox }}
volumes:
  - { name: tmp, emptyDir: {} }
  {{- $items := list (dict "key" $.Values.caFile.key "path" "ca.pem") | toJson }}
  {{- with $.Values.caFile.existingConfigMap }}
  - { name: ca, configMap: { name: {{ quote . }}, items: {{ $items }} } }
  {{- end }}
  {{- with $.Values.caFile.existingSecret }}
  - { name: ca, secret: { secretName: {{ quote . }}, items: {{ $items }} } }
  {{- end }}
  {{- if include "warren.hasBackups" . }}
  - { name: backups, persistentVolumeClaim: { claimName: {{ quote $.Values.backup.existingClaim }} } }
  {{- end }}
  {{- if not $sandbox }}
  {{- range $.Values.volumes }}
  - {{ toJson . }}
  {{- end }}
  {{- end }}
{{- end }}

{{/* Its container, all but a name, arguments and resources. */}}
{{- define "warren.configuredContainer" -}}
{{- $ := first . -}}
{{- $sandbox := eq (last .) "sandbox" -}}
{{ include "warren.container" (list $ "warren") }}
env: {{- include "warren.env" . | trim | nindent 2 }}
{{- $sources := $sandbox | ternary (list) $.Values.envFrom }}
{{- range list $.Values.telemetry.otlp.existingSecret ($sandbox | ternary "" $.Values.model.existingSecret) | compact }}
{{- $sources = append $sources (dict "secretRef" (dict "name" .)) }}
{{- end }}
{{- with $sources }}
envFrom: {{- toYaml . | nindent 2 }}
{{- end }}
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- if or $.Values.caFile.existingConfigMap $.Values.caFile.existingSecret }}
  - { name: ca, mountPath: /etc/warren/ca, readOnly: true }
  {{- end }}
  {{- if include "warren.hasBackups" . }}
  - { name: backups, mountPath: /backups }
  {{- end }}
  {{- if not $sandbox }}
  {{- range $.Values.volumeMounts }}
  - {{ toJson . }}
  {{- end }}
  {{- end }}
{{- end }}

{{- define "warren.hasBackups" -}}
{{ if or (eq (last .) "backup") (and (eq (last .) "restore") (first .).Values.restore.file) }}true{{ end }}
{{- end }}
