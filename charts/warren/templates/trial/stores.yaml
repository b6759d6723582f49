{{- /*
Each store starts by an explicit command, as its image's own user, and so relies on no entrypoint.
A StatefulSet's volume outlasts the release.
*/}}
{{- range $store := include "warren.trialStores" . | fromJsonArray }}
{{- $this := list $ $store }}
{{- $values := get $.Values.trial $store }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "warren.metadata" $this | nindent 2 }}
spec:
  serviceName: {{ include "warren.name" $ }}-{{ $store }}
  # Otherwise a pod that never became ready, as with a wrong image, would block the upgrade that mends it.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "warren.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "warren.selector" $this | nindent 8 }}
    spec:
      {{- include "warren.pod" (list $ (get (dict "postgres" 999 "nats" 65534 "redis" 999 "s3" 1000) $store)) | nindent 6 }}
      automountServiceAccountToken: false
      {{- include (printf "warren.trial.%s" $store) $ | trim | nindent 6 }}
  {{- with $values.size }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: {{ . }} } }
        {{- with $.Values.trial.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
  {{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "warren.metadata" $this | nindent 2 }}
spec:
  selector: {{- include "warren.selector" $this | nindent 4 }}
  ports:
    - { name: {{ $store }}, port: {{ include "warren.port" $store }} }
{{- if eq $store "s3" }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "warren.metadata" $this | nindent 2 }}
data:
  haproxy.cfg: |
    global
      maxconn 2000
      nbthread 1
    listen s3
      mode tcp
      bind :::{{ include "warren.port" "s3" }} v4v6
      timeout connect 5s
      timeout client 1h
      timeout server 1h
      server seaweedfs 127.0.0.1:8334
{{- end }}
{{- end }}
