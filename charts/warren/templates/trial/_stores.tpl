{{/* The start of a store's container. Takes the root context, the store and the variable for its password. */}}
{{- define "warren.trial.container" -}}
{{- $ := first . -}}
{{- $store := index . 1 -}}
name: {{ $store }}
{{ include "warren.container" (list $ $store) }}
resources: {{ (get $.Values.trial $store).resources | toJson }}
env: {{- include "warren.env.secret" (list (last .) (include "warren.trialSecret" $) $store false) | indent 2 }}
{{- end }}

{{- define "warren.trial.postgres" }}
volumes:
  - { name: tmp, emptyDir: {} }
  - { name: shm, emptyDir: { medium: Memory, sizeLimit: 256Mi } }
containers:
  - {{ include "warren.trial.container" (list . "postgres" "PASSWORD") | indent 4 | trim }}
      - { name: PGDATA, value: /var/lib/postgresql/data/pgdata }
    command:
      - sh
      - -ec
      - |
        # The folder gets its name only once it is whole.
        if [ ! -d "$PGDATA" ]; then
          rm -rf "$PGDATA.new"
          echo "$PASSWORD" | initdb --pgdata="$PGDATA.new" --username=warren --pwfile=/dev/stdin \
            --auth=scram-sha-256 --encoding=UTF8 --locale=C.UTF-8
          echo "host all all all scram-sha-256" >>"$PGDATA.new/pg_hba.conf"
          echo "CREATE DATABASE warren" | postgres --single -D "$PGDATA.new" postgres
          mv "$PGDATA.new" "$PGDATA"
        fi
        # Kubernetes may have opened it to the group.
        chmod 700 "$PGDATA"
        exec postgres -c listen_addresses='*' -c unix_socket_directories=/tmp -c max_connections=500
    volumeMounts:
      - { name: data, mountPath: /var/lib/postgresql/data }
      - { name: tmp, mountPath: /tmp }
      - { name: shm, mountPath: /dev/shm }
    readinessProbe:
      exec: { command: [pg_isready, --host=127.0.0.1, --username=warren] }
      periodSeconds: 5
      timeoutSeconds: 5
    lifecycle:
      # SIGTERM would wait for every client to leave.
      preStop: { exec: { command: [sh, -c, kill -INT 1] } }
{{- end }}

{{- define "warren.trial.nats" }}
containers:
  - {{ include "warren.trial.container" (list . "nats" "PASSWORD") | indent 4 | trim }}
    command: [nats-server, --user, warren, --pass, $(PASSWORD)]
    readinessProbe:
      tcpSocket: { port: {{ include "warren.port" "nats" }} }
      periodSeconds: 5
{{- end }}

{{/* It only counts requests, so it keeps nothing. */}}
{{- define "warren.trial.redis" }}
containers:
  - {{ include "warren.trial.container" (list . "redis" "PASSWORD") | indent 4 | trim }}
    command: [redis-server, --requirepass, $(PASSWORD), --save, ""]
    readinessProbe:
      tcpSocket: { port: {{ include "warren.port" "redis" }} }
      periodSeconds: 5
{{- end }}

{{- define "warren.trial.s3" }}
volumes:
  - { name: tmp, emptyDir: {} }
  - { name: haproxy, configMap: { name: {{ include "warren.name" . }}-s3 } }
containers:
  - {{ include "warren.trial.container" (list . "s3" "AWS_SECRET_ACCESS_KEY") | indent 4 | trim }}
      - { name: AWS_ACCESS_KEY_ID, value: warren }
    command: [sh, -c, {{ .Files.Get "seaweedfs.sh" | toJson }}, seaweedfs, -master.volumeSizeLimitMB=256, -s3.port=8334]
    volumeMounts:
      - { name: data, mountPath: /data }
      - { name: tmp, mountPath: /tmp }
  - name: haproxy
    {{- include "warren.container" (list . "haproxy") | nindent 4 }}
    resources: { requests: { cpu: 10m, memory: 32Mi }, limits: { memory: 256Mi } }
    command: [haproxy, -W, -db, -f, /etc/warren/haproxy.cfg]
    volumeMounts:
      - { name: haproxy, mountPath: /etc/warren, readOnly: true }
    readinessProbe:
      httpGet: { path: /healthz, port: {{ include "warren.port" "s3" }} }
      periodSeconds: 5
      timeoutSeconds: 5
{{- end }}
