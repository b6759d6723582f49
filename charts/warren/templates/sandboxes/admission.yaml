{{- if and .Values.sandbox.enabled (not .Values.sandboxes.trustNetworkPolicy) }}
{{- $namespace := include "warren.sandboxNamespace" . }}
{{- $metadata := dict "name" $namespace "labels" (include "warren.labels" (list . "sandboxes") | fromYaml) }}
{{- $policy := set (.Files.Get "sandbox/admission-policy.yaml" | fromYaml) "metadata" $metadata }}
{{ toYaml $policy }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {{- toYaml $metadata | nindent 2 }}
spec:
  policyName: {{ quote $namespace }}
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchLabels: { kubernetes.io/metadata.name: {{ quote $namespace }} }
{{- end }}
