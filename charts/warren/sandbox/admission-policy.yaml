# The init container that takes a sandbox's network down needs NET_ADMIN, which only the
# privileged level of pod security admits. That level would make whoever may create pods
# root on a node. This policy puts back the restricted level, and more, with that one exception.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: warren-sandbox
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [pods/ephemeralcontainers]
  variables:
    - name: containers
      expression: object.spec.containers + object.spec.?initContainers.orValue([])
    # With a restart policy it would run beside the commands, rather than before them.
    - name: exception
      expression: object.spec.?initContainers.orValue([]).exists(c, c.name == 'unplug' && !has(c.restartPolicy))
  validations:
    - message: a sandbox shares no namespace with its node
      expression: >-
        !object.spec.?hostNetwork.orValue(false) && !object.spec.?hostPID.orValue(false) && !object.spec.?hostIPC.orValue(false)
    - message: a sandbox has only emptyDir volumes
      expression: object.spec.?volumes.orValue([]).all(v, has(v.emptyDir))
    - message: a sandbox reads no Secret
      expression: variables.containers.all(c, !has(c.envFrom) && c.?env.orValue([]).all(e, !has(e.valueFrom)))
    - message: a sandbox is scheduled as any other pod, and claims no device
      expression: >-
        (request.operation != 'CREATE' || !has(object.spec.nodeName)) &&
        !object.spec.?priorityClassName.orValue('').startsWith('system-') && !has(object.spec.resourceClaims)
    - message: a sandbox has no ports, probes, hooks or ephemeral containers
      expression: >-
        !has(object.spec.ephemeralContainers) && variables.containers.all(c,
          !has(c.ports) && !has(c.lifecycle) && !has(c.livenessProbe) && !has(c.readinessProbe) && !has(c.startupProbe))
    - message: a sandbox keeps the node's security profiles and kernel settings
      expression: >-
        !object.spec.?securityContext.?sysctls.hasValue() &&
        !object.spec.?securityContext.?seLinuxOptions.hasValue() &&
        !object.spec.?securityContext.?appArmorProfile.hasValue() &&
        !object.spec.?securityContext.?windowsOptions.hasValue() &&
        !object.metadata.?annotations.orValue({}).exists(a, a.startsWith('container.apparmor.security.beta.kubernetes.io/')) &&
        variables.containers.all(c,
          c.?securityContext.?seccompProfile.?type.orValue('') == 'RuntimeDefault' &&
          c.?securityContext.?procMount.orValue('Default') == 'Default' &&
          !c.?securityContext.?seLinuxOptions.hasValue() &&
          !c.?securityContext.?appArmorProfile.hasValue() &&
          !c.?securityContext.?windowsOptions.hasValue())
    - message: a sandbox drops every privilege
      expression: >-
        variables.containers.all(c,
          !c.?securityContext.?privileged.orValue(false) &&
          !c.?securityContext.?allowPrivilegeEscalation.orValue(true) &&
          'ALL' in c.?securityContext.?capabilities.?drop.orValue([]))
    - message: only the init container unplug may be root, and it adds only NET_ADMIN
      expression: >-
        variables.containers.all(c, c.name == 'unplug' && variables.exception
          ? c.?securityContext.?capabilities.?add.orValue([]).all(added, added == 'NET_ADMIN')
          : c.?securityContext.?runAsNonRoot.orValue(false) && !c.?securityContext.?capabilities.?add.hasValue())
