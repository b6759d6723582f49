{{/*
A component's variables. The operator's replace the chart's of the same name, since a
name may appear only once, and come last, so that they can refer to the others.
*/}}
{{- define "warren.env" -}}
{{- $ := first . -}}
{{- $component := last . -}}
{{- $text := include "warren.env.common" $ -}}
{{- $given := dig $component "env" (list) (pick $.Values "gateway" "connector" "runner" "sandbox") -}}
{{- if eq $component "sandbox" -}}
{{- $text = print $text (include "warren.env.sandbox" $) -}}
{{- else -}}
{{- $text = print $text (include "warren.env.state" $) -}}
{{- $given = concat $.Values.env $given -}}
{{- end -}}
{{- if eq $component "gateway" }}{{ $text = print $text (include "warren.env.login" $) }}{{ end -}}
{{- if and $.Values.sandbox.enabled (has $component (list "runner" "test")) }}{{ $text = print $text (include "warren.env.sandboxes" $) }}{{ end -}}
{{- $variables := fromYamlArray $text | compact -}}
{{- $last := dict -}}
{{- range $i, $variable := concat $variables $given }}{{ $_ := set $last $variable.name $i }}{{ end -}}
{{- range $i, $variable := concat $variables $given }}
{{- if eq (get $last $variable.name) $i }}
- {{ toJson $variable }}
{{- end }}
{{- end }}
{{- end }}

{{/* Takes names and values, and leaves out the empty ones. */}}
{{- define "warren.env.values" -}}
{{- range $name, $value := . }}
{{- if $value }}
- { name: {{ $name }}, value: {{ toString $value | quote }} }
{{- end }}
{{- end }}
{{- end }}

{{/* Takes a variable, a Secret, its key, and whether that may be missing. */}}
{{- define "warren.env.secret" }}
- name: {{ index . 0 }}
  valueFrom: { secretKeyRef: { name: {{ index . 1 | quote }}, key: {{ index . 2 | quote }}, optional: {{ index . 3 }} } }
{{- end }}

{{/* Takes a variable, and values that have a url or an existingSecret. */}}
{{- define "warren.env.url" -}}
{{- $given := last . -}}
{{- if $given.existingSecret }}
{{- include "warren.env.secret" (list (first .) $given.existingSecret $given.existingSecretKey false) }}
{{- else }}
{{- include "warren.env.values" (dict (first .) $given.url) }}
{{- end }}
{{- end }}

{{- define "warren.env.common" }}
- { name: GOMEMLIMIT, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: "1" } } }
{{- with .Values.telemetry }}
{{- include "warren.env.values" (dict
  "WARREN_LOG_LEVEL" .logLevel
  "WARREN_LOG_FORMAT" .logFormat
  "OTEL_EXPORTER_OTLP_ENDPOINT" .otlp.endpoint
  "OTEL_EXPORTER_OTLP_PROTOCOL" (and .otlp.endpoint .otlp.protocol)
) }}
{{- end }}
{{- if or .Values.caFile.existingConfigMap .Values.caFile.existingSecret }}
- { name: WARREN_CA_FILE, value: /etc/warren/ca/ca.pem }
{{- end }}
{{- if or .Values.proxy.url .Values.proxy.existingSecret }}
{{- include "warren.env.url" (list "HTTP_PROXY" .Values.proxy) }}
{{- include "warren.env.url" (list "HTTPS_PROXY" .Values.proxy) }}
- { name: NO_PROXY, value: {{ concat (list "localhost" ".svc" ".cluster.local" "$(KUBERNETES_SERVICE_HOST)") .Values.proxy.noProxy | join "," | quote }} }
{{- end }}
{{- end }}

{{- define "warren.env.state" }}
{{- include "warren.env.secret" (list "WARREN_SECRET_KEY" (include "warren.keysSecret" .) "secret-key" false) }}
{{- include "warren.env.secret" (list "WARREN_SPARE_SECRET_KEY" (include "warren.keysSecret" .) "spare-secret-key" true) }}
{{- $trialURLs := dict
  "postgres" "postgres://warren:$(%s)@%s/warren?sslmode=disable"
  "nats" "nats://warren:$(%s)@%s"
  "redis" "redis://:$(%s)@%s"
  "s3" "s3://warren:$(%s)@warren?endpoint=http://%s"
}}
{{- range $store, $variable := dict "postgres" "WARREN_DATABASE_URL" "nats" "WARREN_NATS_URL" "redis" "WARREN_REDIS_URL" "s3" "WARREN_BLOB_URL" }}
{{- if has $store (include "warren.trialStores" $ | fromJsonArray) }}
{{- $password := printf "TRIAL_%s_PASSWORD" (upper $store) }}
{{- include "warren.env.secret" (list $password (include "warren.trialSecret" $) $store false) }}
{{- include "warren.env.values" (dict $variable (printf (get $trialURLs $store) $password (include "warren.address" (list $ $store)))) }}
{{- else }}
{{- include "warren.env.url" (list $variable (get $.Values $store)) }}
{{- end }}
{{- end }}
{{- include "warren.env.values" (dict
  "WARREN_PUBLIC_URL" (include "warren.publicURL" .)
  "WARREN_RUNNERS" (printf "dns:///%s" (include "warren.address" (list . "runner")))
  "WARREN_MODEL" .Values.model.default
  "WARREN_EMBEDDING_MODEL" .Values.model.embedding
  "WARREN_EGRESS_ALLOW" (join "," .Values.egressAllow)
  "WARREN_TRUSTED_PROXIES" (join "," .Values.trustedProxies)
) }}
{{- end }}

{{- define "warren.env.login" }}
{{- include "warren.env.secret" (list "WARREN_ADMIN_PASSWORD" (include "warren.keysSecret" .) "admin-password" true) }}
{{- with .Values.oidc }}
{{- include "warren.env.values" (dict
  "WARREN_OIDC_ISSUER" .issuer
  "WARREN_OIDC_CLIENT_ID" .clientID
  "WARREN_OIDC_ADMIT" (join "," .admit)
  "WARREN_OIDC_ADMIN_GROUP" .adminGroup
) }}
{{- if .existingSecret }}
{{- include "warren.env.secret" (list "WARREN_OIDC_CLIENT_SECRET" .existingSecret .existingSecretKey false) }}
{{- end }}
{{- end }}
{{- end }}

{{/* For callers of the sandbox service. */}}
{{- define "warren.env.sandboxes" }}
{{- include "warren.env.secret" (list "WARREN_SANDBOX_KEY" (include "warren.keysSecret" .) "sandbox-key" false) }}
- { name: WARREN_SANDBOXES, value: "dns:///{{ include "warren.address" (list . "sandbox") }}" }
{{- end }}

{{- define "warren.env.sandbox" }}
{{- $others := list }}
{{- range .Values.images.otherSandboxes }}{{ $others = append $others (include "warren.inRegistry" (list $ .)) }}{{ end }}
{{- include "warren.env.secret" (list "WARREN_SANDBOX_KEY" (include "warren.keysSecret" .) "sandbox-key" false) }}
{{- include "warren.env.values" (dict
  "WARREN_SANDBOX" "kubernetes"
  "WARREN_SANDBOX_IN_CLUSTER" true
  "WARREN_SANDBOX_NAMESPACE" (include "warren.sandboxNamespace" .)
  "WARREN_SANDBOX_IMAGE" (include "warren.image" (list . "sandbox"))
  "WARREN_SANDBOX_IMAGES" (join "," $others)
  "WARREN_SANDBOX_PULL_SECRETS" (join "," .Values.images.pullSecrets)
  "WARREN_SANDBOX_RUNTIME_CLASS" .Values.sandboxes.runtimeClassName
  "WARREN_SANDBOX_TRUST_NETWORK_POLICY" .Values.sandboxes.trustNetworkPolicy
  "WARREN_MAX_SANDBOXES" (int .Values.sandboxes.perService)
  "WARREN_SANDBOX_CPUS" .Values.sandboxes.cpus
  "WARREN_SANDBOX_MEMORY_MIB" (int .Values.sandboxes.memoryMiB)
  "WARREN_SANDBOX_DISK_MIB" (int .Values.sandboxes.diskMiB)
) }}
{{- end }}
