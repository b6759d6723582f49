{{- /* Values that are each valid, and wrong together. */}}
{{- range $key := list "postgres" "nats" "redis" "s3" "proxy" }}
{{- $given := get $.Values $key }}
{{- if and $given.url $given.existingSecret }}
{{- fail (printf "%s: give url or existingSecret, not both" $key) }}
{{- end }}
{{- if regexMatch "://[^/@]*:[^/@]*@|[?&]password=" $given.url | or (and (eq $key "nats") (contains "@" $given.url)) }}
{{- fail (printf "%s.url has a password, which anyone who can see pods could read: put the URL in a Secret, and give %s.existingSecret" $key $key) }}
{{- end }}
{{- end }}

{{- range $service := include "warren.services" . | fromJsonArray }}
{{- with get $.Values $service }}
{{- if and .autoscaling.enabled (lt (int .replicas) 1 | or (gt (int .replicas) (int .autoscaling.maxReplicas))) }}
{{- fail (printf "%s.replicas must be from 1 to %s.autoscaling.maxReplicas, or autoscaling be off" $service $service) }}
{{- end }}
{{- end }}
{{- end }}

{{- with .Values }}
{{- if and .caFile.existingConfigMap .caFile.existingSecret }}
{{- fail "caFile: give existingConfigMap or existingSecret, not both" }}
{{- end }}
{{- if and .ingress.enabled (not .publicURL) }}
{{- fail "ingress.enabled needs publicURL, whose host it serves" }}
{{- end }}
{{- if and (or .oidc.issuer .oidc.clientID) (not (and .oidc.issuer .oidc.clientID .oidc.admit)) }}
{{- fail "oidc needs issuer, clientID and admit" }}
{{- end }}
{{- if and (eq .runner.autoscaling.runs.source "keda") (not .runner.autoscaling.runs.prometheusURL) }}
{{- fail "runner.autoscaling.runs.prometheusURL is needed for keda" }}
{{- end }}
{{- if and (or .backup.schedules .restore.file) (not .backup.existingClaim) }}
{{- fail "backup.schedules and restore.file need backup.existingClaim" }}
{{- end }}
{{- if and .sandbox.enabled (eq (include "warren.sandboxNamespace" $) $.Release.Namespace) }}
{{- fail "sandboxes.namespace can't be the release's: whoever may create pods there could read Warren's keys" }}
{{- end }}
{{- if and .sandbox.enabled (gt (len (include "warren.sandboxNamespace" $)) 63) }}
{{- fail "sandboxes.namespace: give one of at most 63 characters" }}
{{- end }}
{{- end }}
