{{- if .Values.ingress.enabled }}
{{- $host := (urlParse .Values.publicURL).hostname | lower }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "warren.metadata" (list . "gateway") | nindent 2 }}
  annotations: {{- toYaml .Values.ingress.annotations | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.existingSecret }}
  tls:
    - { hosts: [{{ quote $host }}], secretName: {{ quote . }} }
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /hooks/
            pathType: Prefix
            backend: { service: { name: {{ include "warren.name" . }}-connector, port: { name: http } } }
          - path: /
            pathType: Prefix
            backend: { service: { name: {{ include "warren.name" . }}-gateway, port: { name: http } } }
{{- end }}
