{{- /*
Keys are made in the cluster, by a job that can create Secrets but neither read nor change one.
So they are in no rendered manifest, and no upgrade, rollback, sync or uninstall touches them.
*/}}
{{- $name := include "warren.name" . }}
{{- $trial := include "warren.trialStores" . | fromJsonArray }}
{{- $secrets := dict }}
{{- if not .Values.keys.existingSecret }}
{{- $_ := set $secrets "keys" (list "secret-key" "sandbox-key" "admin-password") }}
{{- end }}
{{- if and $trial (not .Values.trial.existingSecret) }}
{{- $_ := set $secrets "trial" (list "postgres" "nats" "redis" "s3") }}
{{- end }}

{{- /* Where lookup sees nothing, it is Warren that refuses a new key over old data. */}}
{{- range $secret, $_ := $secrets }}
{{- $volume := and (has "postgres" $trial) (lookup "v1" "PersistentVolumeClaim" $.Release.Namespace (printf "data-%s-postgres-0" $name)) }}
{{- $running := and (eq $secret "keys") (lookup "apps/v1" "Deployment" $.Release.Namespace (printf "%s-gateway" $name)) }}
{{- if and (or $volume $running) (not (lookup "v1" "Secret" $.Release.Namespace (printf "%s-%s" $name $secret))) }}
{{- fail (printf "the Secret %s-%s is missing, and a new one would not open this installation's data: put it back, or give %s.existingSecret" $name $secret $secret) }}
{{- end }}
{{- end }}

{{- define "warren.keysHook" -}}
{{ include "warren.metadata" (list (first .) "keys") }}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: {{ last . | quote }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}

{{- if $secrets }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "warren.keysHook" (list . -2) | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "warren.keysHook" (list . -2) | nindent 2 }}
rules:
  - { apiGroups: [""], resources: [secrets], verbs: [create] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "warren.keysHook" (list . -1) | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}-keys }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}-keys, namespace: {{ quote .Release.Namespace }} }
---
apiVersion: batch/v1
kind: Job
metadata: {{- include "warren.keysHook" (list . 0) | nindent 2 }}
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "warren.selector" (list . "keys") | nindent 8 }}
      # A service mesh's proxy would keep the job from ending.
      annotations: { sidecar.istio.io/inject: "false", linkerd.io/inject: disabled }
    spec:
      {{- include "warren.pod" (list . 65532) | nindent 6 }}
      {{- include "warren.placement" .Values.runner | indent 6 }}
      serviceAccountName: {{ $name }}-keys
      automountServiceAccountToken: true
      restartPolicy: Never
      containers:
        {{- range $secret, $keys := $secrets }}
        - name: {{ $secret }}
          {{- include "warren.container" (list $ "warren") | nindent 10 }}
          args: {{ concat (list "kubernetes-secret" $.Release.Namespace (printf "%s-%s" $name $secret)) $keys | toJson }}
          resources: { requests: { cpu: 10m, memory: 64Mi }, limits: { memory: 256Mi } }
        {{- end }}
{{- end }}
