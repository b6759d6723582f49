version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - sqlclosecheck
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard:
      rules:
        pkg:
          files: ["**/pkg/**"]
          deny:
            - { pkg: warren/services, desc: pkg never imports a service }
        connector:
          files: ["**/services/connector/**"]
          deny:
            - { pkg: warren/services/gateway, desc: only cmd/warren knows two services }
            - { pkg: warren/services/runner, desc: only cmd/warren knows two services }
            - { pkg: warren/services/sandbox, desc: only cmd/warren knows two services }
            - { pkg: warren/pkg/harness, desc: the connector never runs an agent }
            - { pkg: warren/pkg/tool$, desc: the connector never calls a tool }
            - { pkg: warren/pkg/tool/, desc: the connector never calls a tool }
        adapters:
          list-mode: lax
          files: ["**/pkg/channel/adapter/**"]
          allow: [warren/pkg/channel/adapter, warren/pkg/fault, warren/pkg/markup]
          deny:
            - { pkg: warren/, desc: an adapter knows only its vendor and the contract }
        gateway:
          files: ["**/services/gateway/**"]
          deny:
            - { pkg: warren/services/connector, desc: only cmd/warren knows two services }
            - { pkg: warren/services/runner, desc: only cmd/warren knows two services }
            - { pkg: warren/services/sandbox, desc: only cmd/warren knows two services }
            - { pkg: warren/pkg/harness, desc: the gateway never runs an agent }
            - { pkg: warren/pkg/tool$, desc: the gateway never calls a tool }
            - { pkg: warren/pkg/tool/, desc: the gateway never calls a tool }
        runner:
          files: ["**/services/runner/**"]
          deny:
            - { pkg: warren/services/connector, desc: only cmd/warren knows two services }
            - { pkg: warren/services/gateway, desc: only cmd/warren knows two services }
            - { pkg: warren/services/sandbox, desc: only cmd/warren knows two services }
        sandbox:
          files: ["**/services/sandbox/**"]
          deny:
            - { pkg: warren/services/connector, desc: only cmd/warren knows two services }
            - { pkg: warren/services/gateway, desc: only cmd/warren knows two services }
            - { pkg: warren/services/runner, desc: only cmd/warren knows two services }
            - { pkg: warren/pkg/store, desc: the sandbox service has no database }
            - { pkg: warren/pkg/blob, desc: the sandbox service has no blob store }
            - { pkg: warren/pkg/vault, desc: the sandbox service is handed each credential that it may use }
            - { pkg: warren/pkg/model, desc: the sandbox service calls no model }
        terminal:
          list-mode: lax
          files: ["**/services/terminal/**"]
          allow: [warren/services/terminal]
          deny:
            - { pkg: warren/services, desc: the terminal knows a server only by its public API }
        projection:
          files: ["**/pkg/projection/**"]
          deny:
            - { pkg: warren/pkg/sandbox, desc: projection works without a sandbox }
            - { pkg: google.golang.org/grpc, desc: projection knows no gRPC }
        # The harness and all that it imports know nothing of SQL, gRPC or tenants.
        harness:
          list-mode: lax
          files: ["**/pkg/harness/**", "**/pkg/tool/**", "**/pkg/journal/**", "**/pkg/vfs/**", "**/pkg/fault/**", "**/pkg/extract/**", "**/pkg/search/**", "**/pkg/agentfile/**", "**/pkg/markup/**", "**/pkg/memory/**", "**/pkg/permission/**", "**/pkg/model/*.go", "!$test"]
          allow: [warren/pkg/agentfile, warren/pkg/egress, warren/pkg/extract, warren/pkg/fault, warren/pkg/journal, warren/pkg/markup, warren/pkg/memory, warren/pkg/model$, warren/pkg/permission, warren/pkg/search, warren/pkg/tool, warren/pkg/vfs]
          deny:
            - { pkg: warren/, desc: the harness sees the rest of Warren through its own interfaces }
            - { pkg: database/sql, desc: the harness knows no SQL }
            - { pkg: google.golang.org/grpc, desc: the harness knows no gRPC }
    errcheck:
      exclude-functions: [(*database/sql.Tx).Rollback]
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - { pattern: ^time\.Sleep$, msg: wait for an event with a deadline }
        - { pattern: ^http\.(DefaultTransport|ProxyFromEnvironment)$, msg: egress.Transport has the operator's proxy and certificates }
        - { pattern: ^personal\.Open$, msg: only `warren local` may have the host's shell }
        - { pattern: '\.HandlePath$', msg: every route comes from the protos }
        - { pattern: '^\w+\.Skip(f|Now)?$', msg: a test that can't run fails }
    misspell:
      ignore-rules: [cancelled, noteable]
    sloglint:
      context: scope # or the line has no trace id
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gci, gofmt]
  settings:
    gci:
      sections: [standard, default, prefix(warren/)]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
