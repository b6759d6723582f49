{{/* A helper takes the root context, or a list that starts with it. Lists come back as JSON. */}}

{{/* Short enough for the longest suffix. A longer name is cut, and kept apart by its hash. */}}
{{- define "warren.name" -}}
{{- $name := contains "warren" .Release.Name | ternary .Release.Name (printf "%s-warren" .Release.Name) -}}
{{- if gt (len $name) 32 -}}
{{- printf "%s-%s" (trunc 25 $name) (sha256sum $name | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end }}

{{- define "warren.release" -}}
app.kubernetes.io/name: warren
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Pods have only these, so that a new version of the chart restarts no store. */}}
{{- define "warren.selector" -}}
{{ include "warren.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "warren.labels" -}}
{{- $ := first . -}}
{{ include "warren.selector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end }}

{{/* Ends with the labels, so that more can follow. */}}
{{- define "warren.metadata" -}}
{{- $ := first . -}}
name: {{ include "warren.name" $ }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels: {{- include "warren.labels" . | nindent 2 }}
{{- end }}

{{- define "warren.host" -}}
{{ include "warren.name" (first .) }}-{{ last . }}.{{ (first .).Release.Namespace }}.svc
{{- end }}

{{- define "warren.publicURL" -}}
{{ .Values.publicURL | default "http://localhost:8080" | trimSuffix "/" }}
{{- end }}

{{- define "warren.sandboxNamespace" -}}
{{ .Values.sandboxes.namespace | default (printf "%s-sandboxes" .Release.Namespace) }}
{{- end }}

{{- define "warren.keysSecret" -}}
{{ .Values.keys.existingSecret | default (printf "%s-keys" (include "warren.name" .)) }}
{{- end }}

{{- define "warren.trialSecret" -}}
{{ .Values.trial.existingSecret | default (printf "%s-trial" (include "warren.name" .)) }}
{{- end }}

{{/* The services that run. */}}
{{- define "warren.services" -}}
{{- $services := list "gateway" "connector" "runner" (.Values.sandbox.enabled | ternary "sandbox" "") | compact -}}
{{- .Values.restore.enabled | ternary (list) $services | toJson -}}
{{- end }}

{{/* The stores that the chart runs itself. */}}
{{- define "warren.trialStores" -}}
{{- $stores := list -}}
{{- range $store := list "postgres" "nats" "redis" "s3" -}}
{{- $given := get $.Values $store -}}
{{- if not (or $given.url $given.existingSecret) }}{{ $stores = append $stores $store }}{{ end -}}
{{- end -}}
{{- toJson $stores -}}
{{- end }}

{{- define "warren.port" -}}
{{ get (dict "gateway" 8080 "connector" 8081 "runner" 9090 "sandbox" 9091 "metrics" 9464 "postgres" 5432 "nats" 4222 "redis" 6379 "s3" 8333) . }}
{{- end }}

{{- define "warren.address" -}}
{{ include "warren.host" . }}:{{ include "warren.port" (last .) }}
{{- end }}

{{/* Takes the root context and a key of .Values.images. */}}
{{- define "warren.image" -}}
{{- $ := first . -}}
{{- $own := eq (last .) "sandbox" | ternary "warren-sandbox" "warren" -}}
{{- include "warren.inRegistry" (list $ (get $.Values.images (last .) | default (printf "%s:%s" $own $.Chart.AppVersion))) -}}
{{- end }}

{{/* As in Docker, the first part of a name is a registry if it has a dot or a port, or is localhost. */}}
{{- define "warren.inRegistry" -}}
{{- $image := last . -}}
{{- with (first .).Values.images.registry -}}
{{- $image = printf "%s/%s" (trimSuffix "/" .) (regexReplaceAll "^([^/]*[.:][^/]*|localhost)/" $image "") -}}
{{- end -}}
{{- $image -}}
{{- end }}
