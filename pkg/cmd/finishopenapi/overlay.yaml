# What the protos can't say. `operations` is merged into those with these ids, and `document` into the whole.

operations:
  ConversationService_CreateConversation:
    parameters:
      - name: Idempotency-Key
        in: header
        description: The same request with the same key returns the same conversation.
        schema: { type: string, maxLength: 255 }
  ConversationService_SendMessage:
    parameters:
      - name: Idempotency-Key
        in: header
        description: Sending the same message to the same conversation again returns the same run.
        schema: { type: string, maxLength: 255 }
  TrialService_StartTrial:
    parameters:
      - name: Idempotency-Key
        in: header
        description: A later request with the same key returns the same trial, for as long as that is kept.
        schema: { type: string, maxLength: 255 }
  WatchService_WatchEvents:
    parameters:
      - { name: Last-Event-ID, in: header, description: The stream starts after this event., schema: { type: integer, minimum: 0 } }
    responses:
      "200":
        description: Server-sent events. The schema is that of each one.
        content: !replace
          text/event-stream:
            schema:
              type: object
              properties:
                id: { type: string, description: Only a journalled event has one. }
                data: { type: string, contentMediaType: application/json, contentSchema: { $ref: "#/components/schemas/WatchEventsResponse" } }
  FileService_GetFile:
    parameters:
      - { name: If-None-Match, in: header, description: An `ETag` that the caller has the contents of., schema: { type: string } }
      - { name: Range, in: header, description: Such as `bytes=0-1023`., schema: { type: string } }
    responses:
      "200":
        headers:
          ETag: { description: The SHA-256 of the contents., schema: { type: string } }
      "206": { description: The range that was asked for., content: { "*/*": { schema: { type: string, format: binary } } } }
      "304": { description: The file has that `ETag`. }
      "416": { description: The file has no such range., content: { text/plain: { schema: { type: string } } } }
  FileService_PutFile:
    parameters:
      - { name: If-Match, in: header, description: The `ETag` of the version to replace., schema: { type: string } }
      - { name: If-None-Match, in: header, description: "`*` only creates.", schema: { type: string } }
    responses:
      "200":
        headers:
          ETag: { description: The SHA-256 of the contents., required: true, schema: { type: string } }
  FileService_DeleteFile:
    parameters:
      - { name: If-Match, in: header, description: The `ETag` of the version to delete., schema: { type: string } }
  BundleService_ExportAgent:
    responses:
      "200": { content: !replace { application/zip: { schema: { type: string, format: binary } } } }
  ConversationExportService_ExportConversation:
    responses:
      "200": { content: !replace { text/markdown: { schema: { type: string } }, application/jsonl: { schema: { type: string } } } }
  DataExportService_ExportData:
    responses:
      "200": { content: !replace { application/zip: { schema: { type: string, format: binary } } } }
  AuditExportService_ExportAudit:
    responses:
      "200": { content: !replace { text/csv: { schema: { type: string } } } }

document:
  openapi: 3.1.0
  info:
    description: Answers have every field, and 64-bit integers are strings. A request with an unknown field is refused, except under `/v1`.
  servers: [{ url: / }]
  security: [{ bearer: [] }]
  tags:
    - name: OpenAI
      description: Agents as models, for OpenAI's clients and for chat front ends.
  paths:
    /v1/models:
      get:
        tags: [OpenAI]
        description: Lists the agents that the caller may use, newest first.
        operationId: OpenAI_ListModels
        responses:
          "200":
            description: OK
            content: { application/json: { schema: { $ref: "#/components/schemas/OpenAiModelList" } } }
          "401": { $ref: "#/components/responses/OpenAiRefusal" }
          "429": { $ref: "#/components/responses/OpenAiRefusal" }
          "500": { $ref: "#/components/responses/OpenAiRefusal" }
          "503": { $ref: "#/components/responses/OpenAiRefusal" }
    /v1/models/{model}:
      get:
        tags: [OpenAI]
        description: Describes one of them.
        operationId: OpenAI_GetModel
        parameters:
          - { name: model, in: path, required: true, description: An agent's id or name., schema: { type: string } }
        responses:
          "200":
            description: OK
            content: { application/json: { schema: { $ref: "#/components/schemas/OpenAiModel" } } }
          "400": { $ref: "#/components/responses/OpenAiRefusal" }
          "401": { $ref: "#/components/responses/OpenAiRefusal" }
          "404": { $ref: "#/components/responses/OpenAiRefusal" }
          "429": { $ref: "#/components/responses/OpenAiRefusal" }
          "500": { $ref: "#/components/responses/OpenAiRefusal" }
          "503": { $ref: "#/components/responses/OpenAiRefusal" }
    /v1/chat/completions:
      post:
        tags: [OpenAI]
        description: >-
          Runs an agent on the last message. A history that Warren gave the last answer of continues that
          conversation, and any other starts a new one. Hanging up cancels the run.
        operationId: OpenAI_CreateChatCompletion
        parameters:
          - name: Idempotency-Key
            in: header
            description: The same request with the same key gets the same run.
            schema: { type: string }
        requestBody:
          required: true
          content: { application/json: { schema: { $ref: "#/components/schemas/OpenAiChatRequest" } } }
        responses:
          "200":
            description: The answer. With `stream`, its chunks as server-sent events, and then `[DONE]` or an error.
            content:
              application/json: { schema: { $ref: "#/components/schemas/OpenAiCompletion" } }
              text/event-stream: { schema: { type: object, properties: { data: { type: string } } } }
          "400": { $ref: "#/components/responses/OpenAiRefusal" }
          "401": { $ref: "#/components/responses/OpenAiRefusal" }
          "403": { $ref: "#/components/responses/OpenAiRefusal" }
          "404": { $ref: "#/components/responses/OpenAiRefusal" }
          "409": { $ref: "#/components/responses/OpenAiRefusal" }
          "413": { $ref: "#/components/responses/OpenAiRefusal" }
          "422": { $ref: "#/components/responses/OpenAiRefusal" }
          "429": { $ref: "#/components/responses/OpenAiRefusal" }
          "500": { $ref: "#/components/responses/OpenAiRefusal" }
          "502": { $ref: "#/components/responses/OpenAiRefusal" }
          "503": { $ref: "#/components/responses/OpenAiRefusal" }
  components:
    securitySchemes:
      bearer:
        type: http
        scheme: bearer
        description: An API token, or the access token that signing in gives.
    responses:
      Invalid:
        description: The request is wrong.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Unauthenticated:
        description: There is no valid token.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Forbidden:
        description: The caller is no admin, or has too low a level or scope.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      NotFound:
        description: It is missing, or not the caller's.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Conflict:
        description: It is not possible as things stand.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Stale:
        description: What the request was based on has changed.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      TooLarge:
        description: It is past a limit of size, or a storage quota.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Busy:
        description: Too much is waiting, or was sent too fast.
        headers:
          Retry-After: { description: In seconds., required: true, schema: { type: integer } }
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Internal:
        description: Warren failed, and its log has the cause.
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      Unavailable:
        description: Something that Warren needs is down.
        headers:
          Retry-After: { description: In seconds., required: true, schema: { type: integer } }
        content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
      OpenAiRefusal:
        description: An error, in OpenAI's shape.
        content: { application/json: { schema: { $ref: "#/components/schemas/OpenAiError" } } }
    schemas:
      Status:
        type: object
        required: [code, message, details]
        properties:
          code: { type: integer, description: The gRPC status code. }
          message: { type: string, description: "The cause, in English." }
          details:
            type: array
            minItems: 1
            items:
              type: object
              required: [reason]
              properties:
                reason: { type: string, description: "A stable name for the cause, such as `file_changed`." }
                metadata:
                  type: object
                  description: "For some refusals of a field: the `field`, its `problem` and any `limit`."
                  additionalProperties: { type: string }
      OpenAiError:
        type: object
        required: [error]
        properties:
          error:
            type: object
            required: [message, type, param, code]
            properties:
              message: { type: string }
              type: { type: string }
              param: { type: [string, "null"], description: The field at fault. }
              code: { type: string, description: A stable name for the cause. }
      OpenAiModel:
        type: object
        required: [id, object, created, owned_by, name, description]
        properties:
          id: { type: string, description: "The agent's name, or its id if the name would not find it." }
          object: { type: string, const: model }
          created: { type: integer }
          owned_by: { type: string }
          name: { type: string }
          description: { type: string }
      OpenAiModelList:
        type: object
        required: [object, data]
        properties:
          object: { type: string, const: list }
          data: { type: array, items: { $ref: "#/components/schemas/OpenAiModel" } }
      OpenAiChatRequest:
        type: object
        description: Other fields are ignored, unless that would give a wrong result. Then they are refused by name.
        required: [model, messages]
        properties:
          model: { type: string, description: "An agent's id or name. With `:aside` after it, the run only reads and is then forgotten." }
          messages: { type: array, minItems: 1, items: { $ref: "#/components/schemas/OpenAiMessage" } }
          stream: { type: boolean }
          stream_options:
            type: object
            properties:
              include_usage: { type: boolean }
          user: { type: string, description: Keeps apart the conversations of people who share a token. They still share its memory. }
      OpenAiMessage:
        type: object
        required: [role]
        properties:
          role: { type: string, enum: [system, developer, user, assistant, tool] }
          content:
            anyOf:
              - { type: string }
              - { type: array, items: { $ref: "#/components/schemas/OpenAiPart" } }
              - { type: "null" }
      OpenAiPart:
        type: object
        required: [type]
        properties:
          type: { type: string, enum: [text, image_url, file] }
          text: { type: string }
          image_url:
            type: object
            properties:
              url: { type: string, description: "A `data:` URL." }
          file:
            type: object
            properties:
              filename: { type: string }
              file_data: { type: string, description: "A `data:` URL, or base64." }
      OpenAiCompletion:
        type: object
        required: [id, object, created, model, choices, usage, warren]
        properties:
          id: { type: string }
          object: { type: string, const: chat.completion }
          created: { type: integer }
          model: { type: string }
          choices:
            type: array
            items:
              type: object
              required: [index, message, finish_reason]
              properties:
                index: { type: integer }
                message:
                  type: object
                  required: [role, content]
                  properties:
                    role: { type: string, const: assistant }
                    content: { type: string }
                finish_reason: { type: string, enum: [stop, length, content_filter] }
          usage:
            type: object
            description: Of all the run's model calls, with those of its subagents.
            required: [prompt_tokens, completion_tokens, total_tokens]
            properties:
              prompt_tokens: { type: integer }
              completion_tokens: { type: integer }
              total_tokens: { type: integer }
              prompt_tokens_details:
                type: object
                properties:
                  cached_tokens: { type: integer }
          warren:
            type: object
            required: [conversation_id, run_id, status]
            properties:
              conversation_id: { type: string }
              run_id: { type: string }
              status: { type: string, enum: [completed, awaiting_approval] }
