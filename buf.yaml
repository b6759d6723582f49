version: v2
modules:
  - path: proto
    lint:
      use: [STANDARD, COMMENT_SERVICE, COMMENT_RPC]
      # Calls answer with the resource itself, so that JSON needs no wrapper.
      except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_RESPONSE_STANDARD_NAME]
  # Google's API annotations, which `make generate` takes from a Go module.
  - path: .tools/proto
