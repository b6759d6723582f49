{{- range $service := include "warren.services" . | fromJsonArray }}
{{- $values := get $.Values $service }}
{{- $this := list $ $service }}
{{- $public := has $service (list "gateway" "connector") }}
{{- $probed := $public | ternary "http" "metrics" }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "warren.metadata" $this | nindent 2 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- include "warren.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "warren.selector" $this | fromYaml) $values.podLabels | toYaml | nindent 8 }}
      {{- with $values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- include "warren.configuredPod" $this | nindent 6 }}
      {{- include "warren.placement" $values | indent 6 }}
      {{- /* Requests in flight get 10 s. The rest is for handing runs over and deleting sandboxes. */}}
      terminationGracePeriodSeconds: {{ add $values.drainSeconds ($public | ternary 10 $values.graceSeconds) 20 }}
      topologySpreadConstraints:
        {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "warren.selector" $this | nindent 14 }}
        {{- end }}
      containers:
        - name: {{ $service }}
          {{- include "warren.configuredContainer" $this | nindent 10 }}
          args:
            - {{ $service }}
            - --listen=:{{ include "warren.port" $service }}
            - --metrics-listen=:{{ include "warren.port" "metrics" }}
            {{- if not $public }}
            - --grace={{ int $values.graceSeconds }}s
            {{- end }}
          ports:
            - { name: {{ $public | ternary "http" "grpc" }}, containerPort: {{ include "warren.port" $service }} }
            - { name: metrics, containerPort: {{ include "warren.port" "metrics" }} }
          resources: {{- toYaml $values.resources | nindent 12 }}
          {{- /* /healthz answers while a service waits for its stores or migrates them, so neither gets it killed. */}}
          startupProbe:
            httpGet: { path: /healthz, port: {{ $probed }} }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: {{ $probed }} }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: {{ $probed }} }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- with $values.drainSeconds }}
          lifecycle:
            preStop: { sleep: { seconds: {{ . }} } }
          {{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "warren.metadata" $this | nindent 2 }}
spec:
  {{- if not $public }}
  # Callers choose a replica themselves.
  clusterIP: None
  {{- end }}
  selector: {{- include "warren.selector" $this | nindent 4 }}
  ports:
    - { name: {{ $public | ternary "http" "grpc" }}, port: {{ include "warren.port" $service }} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "warren.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "warren.selector" $this | nindent 6 }}
{{- end }}
