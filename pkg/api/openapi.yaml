# Generated with protoc-gen-openapi
# https://github.com/google/gnostic/tree/master/cmd/protoc-gen-openapi

openapi: 3.0.3
info:
    title: Warren
    version: v1
paths:
    /api/v1/agents:
        get:
            tags:
                - AgentService
            description: Lists the agents that the caller may use, newest first.
            operationId: AgentService_ListAgents
            parameters:
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListAgentsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - AgentService
            description: Creates an agent that the caller owns.
            operationId: AgentService_CreateAgent
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateAgentRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Agent'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}:
        get:
            tags:
                - AgentService
            description: Returns an agent with its settings.
            operationId: AgentService_GetAgent
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Agent'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - AgentService
            description: Deletes an agent and stops its runs.
            operationId: AgentService_DeleteAgent
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        patch:
            tags:
                - AgentService
            description: Changes the fields that are present.
            operationId: AgentService_UpdateAgent
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateAgentRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Agent'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/conversations:
        get:
            tags:
                - ConversationService
            description: Lists the caller's conversations with an agent, the latest message first.
            operationId: ConversationService_ListConversations
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListConversationsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - ConversationService
            description: Starts an empty conversation with an agent.
            operationId: ConversationService_CreateConversation
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateConversationRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Conversation'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/entries:
        get:
            tags:
                - WorkspaceService
            description: Lists one folder, in the byte order of the paths.
            operationId: WorkspaceService_ListEntries
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: folder
                  in: query
                  description: Empty is the root.
                  schema:
                    type: string
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListEntriesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/files/{path}:
        get:
            tags:
                - FileService
            description: |-
                Returns the raw bytes, with the file's version as `ETag`. Honours
                 `If-None-Match` and `Range`.
            operationId: FileService_GetFile
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: path
                  in: path
                  required: true
                  schema:
                    type: string
                - name: version
                  in: query
                  description: Returns this version of the file, even if it has since changed or gone.
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        '*/*': {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        put:
            tags:
                - FileService
            description: |-
                Stores the raw body, up to 100 MiB, and answers with the new `ETag`.
                 `If-Match` names the version to replace and `If-None-Match: *` refuses to
                 replace any. Either fails with 412.
            operationId: FileService_PutFile
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: path
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            type: string
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Entry'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - FileService
            description: Deletes a file, or with `recursive` a folder. Honours `If-Match`.
            operationId: FileService_DeleteFile
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: path
                  in: path
                  required: true
                  schema:
                    type: string
                - name: recursive
                  in: query
                  schema:
                    type: boolean
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/move:
        post:
            tags:
                - WorkspaceService
            description: Renames a file or a folder. It never replaces anything.
            operationId: WorkspaceService_MoveEntry
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/MoveEntryRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/revisions:
        get:
            tags:
                - WorkspaceService
            description: Lists revisions of the trees that the caller sees, newest first.
            operationId: WorkspaceService_ListRevisions
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: path
                  in: query
                  description: Keeps only the revisions that changed this file.
                  schema:
                    type: string
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListRevisionsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/revisions/{revisionId}/diff:
        get:
            tags:
                - WorkspaceService
            description: Shows what a revision changed.
            operationId: WorkspaceService_DiffRevision
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: revisionId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/DiffRevisionResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/revisions/{revisionId}/revert:
        post:
            tags:
                - WorkspaceService
            description: |-
                Undoes a revision, as a new revision. Later changes to other lines of a
                 text file are kept. If they overlap, nothing changes and the answer is 409.
            operationId: WorkspaceService_RevertRevision
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: revisionId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Revision'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/auth/login:
        post:
            tags:
                - AuthService
            description: Signs in with a password.
            operationId: AuthService_Login
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/LoginRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Credentials'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/auth/logout:
        post:
            tags:
                - AuthService
            description: Ends the login that the refresh cookie belongs to, and its access tokens.
            operationId: AuthService_Logout
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/auth/refresh:
        post:
            tags:
                - AuthService
            description: Exchanges the refresh cookie for a new one and a new access token.
            operationId: AuthService_Refresh
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Credentials'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/auth/setup:
        get:
            tags:
                - AuthService
            description: Says whether the installation still waits for its first account.
            operationId: AuthService_GetSetup
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/GetSetupResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - AuthService
            description: Creates the first admin and signs them in. It works once.
            operationId: AuthService_Setup
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SetupRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Credentials'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/conversations/{conversationId}:
        get:
            tags:
                - ConversationService
            description: Returns a conversation.
            operationId: ConversationService_GetConversation
            parameters:
                - name: conversationId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Conversation'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - ConversationService
            description: Deletes a conversation and stops its runs. Files that it wrote stay.
            operationId: ConversationService_DeleteConversation
            parameters:
                - name: conversationId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        patch:
            tags:
                - ConversationService
            description: Renames a conversation.
            operationId: ConversationService_UpdateConversation
            parameters:
                - name: conversationId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateConversationRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Conversation'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/conversations/{conversationId}/events:
        get:
            tags:
                - WatchService
            description: |-
                Server-sent events, from the start of the journal or from after the
                 `Last-Event-ID` header. Each `data:` line is one response. Journalled events
                 carry their `seq` as `id:`, and previews carry none. The stream ends when
                 the access token expires: reconnect with a new one.
            operationId: WatchService_WatchEvents
            parameters:
                - name: conversationId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/WatchEventsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/conversations/{conversationId}/history:
        get:
            tags:
                - ConversationService
            description: Reads the journal a page at a time, starting from its end.
            operationId: ConversationService_ListEvents
            parameters:
                - name: conversationId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListEventsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/conversations/{conversationId}/messages:
        post:
            tags:
                - ConversationService
            description: |-
                Stores a message and queues a run for it. Sending the same message again
                 with the same `Idempotency-Key` header returns the same run.
            operationId: ConversationService_SendMessage
            parameters:
                - name: conversationId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SendMessageRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SendMessageResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me:
        get:
            tags:
                - UserService
            description: Returns the caller.
            operationId: UserService_GetMe
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/User'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me/password:
        post:
            tags:
                - UserService
            description: Changes the caller's password and ends their other logins.
            operationId: UserService_ChangePassword
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/ChangePasswordRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/model-tests:
        post:
            tags:
                - ModelService
            description: |-
                Asks a model for a real tool call and looks up its context window. It
                 stores nothing, and may take three minutes. Admins only.
            operationId: ModelService_TestModel
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/TestModelRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ModelTest'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/models:
        get:
            tags:
                - ModelService
            description: Lists every profile, of which there are at most 200. Only admins get `config`.
            operationId: ModelService_ListModels
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListModelsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - ModelService
            description: Adds a profile. Admins only.
            operationId: ModelService_CreateModel
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateModelRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Model'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/models/{modelId}:
        put:
            tags:
                - ModelService
            description: Replaces a profile. Admins only.
            operationId: ModelService_UpdateModel
            parameters:
                - name: modelId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateModelRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Model'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - ModelService
            description: Deletes a profile. Whatever used it gets the default. Admins only.
            operationId: ModelService_DeleteModel
            parameters:
                - name: modelId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/models/{modelId}/default:
        post:
            tags:
                - ModelService
            description: Makes a profile the installation's default. Admins only.
            operationId: ModelService_SetDefaultModel
            parameters:
                - name: modelId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content: {}
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/providers:
        get:
            tags:
                - ModelService
            description: Lists the providers that Warren has presets for. Admins only.
            operationId: ModelService_ListProviders
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListProvidersResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/runs/{runId}:
        get:
            tags:
                - ConversationService
            description: Returns a run.
            operationId: ConversationService_GetRun
            parameters:
                - name: runId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Run'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/runs/{runId}/cancel:
        post:
            tags:
                - ConversationService
            description: Stops a run. A run that has ended stays as it is.
            operationId: ConversationService_CancelRun
            parameters:
                - name: runId
                  in: path
                  required: true
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Run'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/runs/{runId}/retry:
        post:
            tags:
                - ConversationService
            description: |-
                Continues the conversation's last run, if it failed or was cancelled, as a
                 new run. Tool calls that finished are not repeated.
            operationId: ConversationService_RetryRun
            parameters:
                - name: runId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/RetryRunRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SendMessageResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/users:
        get:
            tags:
                - UserService
            description: Lists accounts by name. Admins only.
            operationId: UserService_ListUsers
            parameters:
                - name: pageSize
                  in: query
                  schema:
                    type: integer
                    format: int32
                - name: pageToken
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListUsersResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - UserService
            description: Adds an account. Admins only.
            operationId: UserService_CreateUser
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateUserRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/User'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
components:
    schemas:
        Agent:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                description:
                    type: string
                createdAt:
                    type: string
                    format: date-time
                settings:
                    allOf:
                        - $ref: '#/components/schemas/AgentSettings'
                    description: Null in lists.
        AgentSettings:
            type: object
            properties:
                modelId:
                    type: string
                    description: Empty means the installation's default model.
                maxSteps:
                    type: integer
                    description: Model calls in one run, up to 1,000. Zero means 50.
                    format: int32
                maxMinutes:
                    type: integer
                    description: Working time of one run, up to 1,440. Zero means 30.
                    format: int32
            description: |-
                Settings are versioned with the definition, out of the agent's reach. In the
                 history they appear as the path `.warren/settings.json`.
        AssistantMessage:
            type: object
            properties:
                parts:
                    type: array
                    items:
                        $ref: '#/components/schemas/Part'
                modelId:
                    type: string
                    description: The model profile that answered.
                stop:
                    type: string
                    description: |-
                        `done`, `length`, `refused`, or `interrupted` for what had arrived when
                         the run was stopped.
                usage:
                    $ref: '#/components/schemas/Usage'
            description: One finished answer of the model.
        Attachment:
            type: object
            properties:
                path:
                    type: string
                version:
                    type: string
                mediaType:
                    type: string
                size:
                    type: integer
                    format: int32
            description: A file of the workspace, as it was when the message was sent.
        ChangePasswordRequest:
            type: object
            properties:
                currentPassword:
                    type: string
                newPassword:
                    type: string
        Context:
            type: object
            properties:
                definitionRevision:
                    type: integer
                    format: int32
            description: From here on, prompts are built from this revision of the definition.
        Conversation:
            type: object
            properties:
                id:
                    type: string
                agentId:
                    type: string
                title:
                    type: string
                    description: The start of the first message, until it is renamed.
                modelId:
                    type: string
                    description: The model last chosen here. Empty means the agent's.
                createdAt:
                    type: string
                    format: date-time
                updatedAt:
                    type: string
                    description: When the latest message was sent.
                    format: date-time
        CreateAgentRequest:
            type: object
            properties:
                name:
                    type: string
                    description: 1 to 100 characters.
                description:
                    type: string
                    description: Up to 1,000 characters.
                instructions:
                    type: string
                    description: The first `AGENTS.md`. Empty gives a short general one.
                settings:
                    $ref: '#/components/schemas/AgentSettings'
        CreateConversationRequest:
            type: object
            properties:
                agentId:
                    type: string
                title:
                    type: string
                    description: Up to 200 characters.
        CreateModelRequest:
            type: object
            properties:
                name:
                    type: string
                    description: Empty takes the model's name.
                config:
                    $ref: '#/components/schemas/ModelConfig'
                apiKey:
                    type: string
        CreateUserRequest:
            type: object
            properties:
                username:
                    type: string
                    description: 1 to 64 characters without spaces. Letter case does not tell names apart.
                password:
                    type: string
                    description: 8 to 256 characters.
                admin:
                    type: boolean
        Credentials:
            type: object
            properties:
                accessToken:
                    type: string
                    description: 'Send it as `Authorization: Bearer <token>`.'
                expiresIn:
                    type: integer
                    description: Seconds until the access token expires.
                    format: int32
                user:
                    $ref: '#/components/schemas/User'
        DiffRevisionResponse:
            type: object
            properties:
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/FileDiff'
                nextPageToken:
                    type: string
        Entry:
            type: object
            properties:
                path:
                    type: string
                folder:
                    type: boolean
                size:
                    type: integer
                    description: In bytes. Zero for folders and transcripts.
                    format: int32
                version:
                    type: string
                    description: The `ETag` without its quotes. Empty for folders and transcripts.
                modifiedAt:
                    type: string
                    description: Null for folders.
                    format: date-time
                mount:
                    type: string
                    description: '`definition`, `personal`, or `transcripts`, which is read-only.'
            description: A file or a folder. A folder exists while it holds a file.
        Event:
            type: object
            properties:
                seq:
                    type: integer
                    format: int32
                runId:
                    type: string
                createdAt:
                    type: string
                    format: date-time
                userMessage:
                    $ref: '#/components/schemas/UserMessage'
                runStarted:
                    $ref: '#/components/schemas/RunStarted'
                context:
                    $ref: '#/components/schemas/Context'
                assistantMessage:
                    $ref: '#/components/schemas/AssistantMessage'
                toolResult:
                    $ref: '#/components/schemas/ToolResult'
                notice:
                    $ref: '#/components/schemas/Notice'
                runEnded:
                    $ref: '#/components/schemas/RunEnded'
                toolStarted:
                    $ref: '#/components/schemas/ToolStarted'
            description: |-
                One entry of a conversation's journal. Entries are numbered from 1 without
                 gaps. A later message may be journalled while an earlier run is still going,
                 so group events by `run_id`. Clients ignore kinds that they do not know.
        Failure:
            type: object
            properties:
                reason:
                    type: string
                    description: |-
                        `no_model`, `step_limit`, `time_limit`, `repeated_call`, `empty_answer`,
                         `instructions_too_large`, `instructions_not_text`, `model_unavailable`,
                         `model_unauthorized`, `model_exhausted`, `model_overflow`, `model_rejected`,
                         `storage_unavailable` or `internal`.
                message:
                    type: string
                    description: In English, with the provider's own words where there are any.
        FileDiff:
            type: object
            properties:
                path:
                    type: string
                change:
                    type: string
                    description: '`added`, `modified` or `deleted`.'
                patch:
                    type: string
                    description: A unified diff. Empty when `omitted` is set.
                omitted:
                    type: string
                    description: 'Why there is no patch: `binary` or `too_large`.'
                oldSize:
                    type: integer
                    format: int32
                newSize:
                    type: integer
                    format: int32
        GetSetupResponse:
            type: object
            properties:
                required:
                    type: boolean
        GoogleProtobufAny:
            type: object
            properties:
                '@type':
                    type: string
                    description: The type of the serialized message.
            additionalProperties: true
            description: Contains an arbitrary serialized message along with a @type that describes the type of the serialized message.
        ListAgentsResponse:
            type: object
            properties:
                agents:
                    type: array
                    items:
                        $ref: '#/components/schemas/Agent'
                nextPageToken:
                    type: string
        ListConversationsResponse:
            type: object
            properties:
                conversations:
                    type: array
                    items:
                        $ref: '#/components/schemas/Conversation'
                nextPageToken:
                    type: string
        ListEntriesResponse:
            type: object
            properties:
                entries:
                    type: array
                    items:
                        $ref: '#/components/schemas/Entry'
                nextPageToken:
                    type: string
        ListEventsResponse:
            type: object
            properties:
                events:
                    type: array
                    items:
                        $ref: '#/components/schemas/Event'
                    description: Oldest first. A page may begin in the middle of a run.
                nextPageToken:
                    type: string
                    description: Leads to the events before these.
        ListModelsResponse:
            type: object
            properties:
                models:
                    type: array
                    items:
                        $ref: '#/components/schemas/Model'
        ListProvidersResponse:
            type: object
            properties:
                providers:
                    type: array
                    items:
                        $ref: '#/components/schemas/Provider'
        ListRevisionsResponse:
            type: object
            properties:
                revisions:
                    type: array
                    items:
                        $ref: '#/components/schemas/Revision'
                nextPageToken:
                    type: string
        ListUsersResponse:
            type: object
            properties:
                users:
                    type: array
                    items:
                        $ref: '#/components/schemas/User'
                nextPageToken:
                    type: string
                    description: Empty on the last page.
        LoginRequest:
            type: object
            properties:
                username:
                    type: string
                password:
                    type: string
        Model:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                isDefault:
                    type: boolean
                fromFlag:
                    type: boolean
                    description: It comes from `--model` and the environment, and can't be changed here.
                config:
                    $ref: '#/components/schemas/ModelConfig'
                hasKey:
                    type: boolean
                    description: The key itself is never returned.
        ModelConfig:
            type: object
            properties:
                provider:
                    type: string
                    description: The id of a provider.
                model:
                    type: string
                    description: The provider's name for the model.
                baseUrl:
                    type: string
                    description: Empty means the provider's own.
                contextWindow:
                    type: integer
                    description: In tokens. Zero means unknown.
                    format: int32
                maxOutputTokens:
                    type: integer
                    description: Zero leaves it to the preset.
                    format: int32
                fallbackId:
                    type: string
                    description: The profile that answers when this one can't. Empty means none.
                maxRuns:
                    type: integer
                    description: How many runs may use the model at once. More wait. Zero means no limit.
                    format: int32
        ModelTest:
            type: object
            properties:
                ok:
                    type: boolean
                    description: The model called the tool as asked.
                problem:
                    type: string
                    description: |-
                        What went wrong and how to fix it, in English. It may be set when `ok` is,
                         for a fault that will show only later.
                contextWindow:
                    type: integer
                    description: Zero when the provider does not tell.
                    format: int32
        MoveEntryRequest:
            type: object
            properties:
                agentId:
                    type: string
                from:
                    type: string
                to:
                    type: string
        Notice:
            type: object
            properties:
                reason:
                    type: string
                    description: |-
                        `images_set_aside`: the model refused the conversation's images, so from
                         here on it is told only their names. `messages_set_aside`: it went on
                         refusing an earlier message, which is left out from here on. `waiting`: the
                         model or file storage is down, and the run goes on by itself when it is back.
                message:
                    type: string
            description: Something that Warren did about a problem.
        Part:
            type: object
            properties:
                text:
                    type: string
                reasoning:
                    type: string
                toolCall:
                    $ref: '#/components/schemas/ToolCall'
        Preview:
            type: object
            properties:
                runId:
                    type: string
                restart:
                    type: boolean
                    description: Drop what earlier previews gave before applying these deltas.
                deltas:
                    type: array
                    items:
                        $ref: '#/components/schemas/Part'
                    description: |-
                        Text and reasoning continue the last part if it is of the same kind. A tool
                         call continues the arguments of the call with the same id.
            description: |-
                Part of the answer that is being written. It is never stored, and the run's
                 next `assistant_message` or `run_ended` replaces it.
        Provider:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                baseUrl:
                    type: string
                    description: Empty when there is no usual one, and a profile must give its own.
                needsKey:
                    type: boolean
                suggestedModel:
                    type: string
                    description: A good model to start with. May be empty.
        RetryRunRequest:
            type: object
            properties:
                runId:
                    type: string
                modelId:
                    type: string
                    description: As in SendMessageRequest.
        Revision:
            type: object
            properties:
                id:
                    type: string
                paths:
                    type: array
                    items:
                        type: string
                    description: The first 100 paths that changed.
                pathCount:
                    type: integer
                    description: How many changed in all.
                    format: int32
                tree:
                    type: string
                    description: '`definition` or `personal`.'
                actorId:
                    type: string
                    description: The person who made the change, or for whom the agent did.
                actorName:
                    type: string
                runId:
                    type: string
                    description: Set when the agent made the change.
                reason:
                    type: string
                    description: |-
                        `create`, `write`, `delete`, `move`, `revert`, `settings`, or the name of
                         the tool that the agent called.
                createdAt:
                    type: string
                    format: date-time
        Run:
            type: object
            properties:
                id:
                    type: string
                conversationId:
                    type: string
                status:
                    type: string
                    description: '`queued`, `running`, `waiting`, `completed`, `failed` or `cancelled`.'
                failure:
                    allOf:
                        - $ref: '#/components/schemas/Failure'
                    description: Null unless the run failed.
                usage:
                    $ref: '#/components/schemas/Usage'
                createdAt:
                    type: string
                    format: date-time
                endedAt:
                    type: string
                    format: date-time
        RunEnded:
            type: object
            properties:
                status:
                    type: string
                    description: '`completed`, `failed` or `cancelled`.'
                failure:
                    allOf:
                        - $ref: '#/components/schemas/Failure'
                    description: Set when the run failed.
            description: The last event of every run.
        RunStarted:
            type: object
            properties: {}
            description: The run left the queue.
        SendMessageRequest:
            type: object
            properties:
                conversationId:
                    type: string
                text:
                    type: string
                    description: Up to 1 MiB. May be empty if there are attachments.
                attachments:
                    type: array
                    items:
                        type: string
                    description: |-
                        Paths of up to 20 files in the workspace. The model is shown images, and
                         told the names of the rest.
                modelId:
                    type: string
                    description: Switches the conversation to this model. Empty switches back to the agent's.
                timeZone:
                    type: string
                    description: The sender's IANA time zone, for telling the model the time. Empty is UTC.
        SendMessageResponse:
            type: object
            properties:
                runId:
                    type: string
        SetupRequest:
            type: object
            properties:
                token:
                    type: string
                    description: 'From the link that the server printed: `/setup#token=<token>`.'
                username:
                    type: string
                password:
                    type: string
        Status:
            type: object
            properties:
                code:
                    type: integer
                    description: The status code, which should be an enum value of [google.rpc.Code][google.rpc.Code].
                    format: int32
                message:
                    type: string
                    description: A developer-facing error message, which should be in English. Any user-facing error message should be localized and sent in the [google.rpc.Status.details][google.rpc.Status.details] field, or localized by the client.
                details:
                    type: array
                    items:
                        $ref: '#/components/schemas/GoogleProtobufAny'
                    description: A list of messages that carry the error details.  There is a common set of message types for APIs to use.
            description: 'The `Status` type defines a logical error model that is suitable for different programming environments, including REST APIs and RPC APIs. It is used by [gRPC](https://github.com/grpc). Each `Status` message contains three pieces of data: error code, error message, and error details. You can find out more about this error model and how to work with it in the [API Design Guide](https://cloud.google.com/apis/design/errors).'
        TestModelRequest:
            type: object
            properties:
                config:
                    $ref: '#/components/schemas/ModelConfig'
                apiKey:
                    type: string
                    description: Absent uses the key of `model_id`, as in UpdateModelRequest.
                modelId:
                    type: string
        ToolCall:
            type: object
            properties:
                id:
                    type: string
                tool:
                    type: string
                arguments:
                    type: string
                    description: 'As the model wrote them: usually, but not always, JSON.'
        ToolResult:
            type: object
            properties:
                callId:
                    type: string
                text:
                    type: string
                isError:
                    type: boolean
                paths:
                    type: array
                    items:
                        type: string
                    description: The files that the call changed.
                outcomeUnknown:
                    type: boolean
                    description: The call was interrupted, and may or may not have had its effect.
            description: Every tool call gets exactly one.
        ToolStarted:
            type: object
            properties:
                callId:
                    type: string
            description: A call that acts outside the workspace is about to run.
        UpdateAgentRequest:
            type: object
            properties:
                agentId:
                    type: string
                name:
                    type: string
                description:
                    type: string
                settings:
                    allOf:
                        - $ref: '#/components/schemas/AgentSettings'
                    description: Replaces all the settings.
        UpdateConversationRequest:
            type: object
            properties:
                conversationId:
                    type: string
                title:
                    type: string
        UpdateModelRequest:
            type: object
            properties:
                modelId:
                    type: string
                name:
                    type: string
                config:
                    $ref: '#/components/schemas/ModelConfig'
                apiKey:
                    type: string
                    description: |-
                        Absent keeps the stored key, which is allowed only while the provider and
                         the base URL stay the same. Empty removes it.
        Usage:
            type: object
            properties:
                inputTokens:
                    type: integer
                    description: The whole prompt, cached or not.
                    format: int32
                cacheReadTokens:
                    type: integer
                    format: int32
                cacheWriteTokens:
                    type: integer
                    format: int32
                outputTokens:
                    type: integer
                    format: int32
            description: Tokens. Zero means that the provider did not say.
        User:
            type: object
            properties:
                id:
                    type: string
                username:
                    type: string
                admin:
                    type: boolean
                createdAt:
                    type: string
                    format: date-time
        UserMessage:
            type: object
            properties:
                text:
                    type: string
                attachments:
                    type: array
                    items:
                        $ref: '#/components/schemas/Attachment'
                retryOf:
                    type: string
                    description: Set when this run tries an earlier one again. The message is then a copy.
            description: The first event of every run.
        WatchEventsResponse:
            type: object
            properties:
                event:
                    $ref: '#/components/schemas/Event'
                preview:
                    $ref: '#/components/schemas/Preview'
tags:
    - name: AgentService
      description: Agents. An agent's instructions are its `AGENTS.md`, in the files API.
    - name: AuthService
      description: |-
        Signing in and out. These are the only calls that need no access token.

         Setup, Login and Refresh also set the refresh token, in an HttpOnly cookie.
    - name: ConversationService
      description: Conversations and their runs. Only the person who started a conversation can see it.
    - name: FileService
      description: |-
        The bytes of files in the caller's workspace. Each segment of `path` is
         percent-encoded, and the slashes between them are not.
    - name: ModelService
      description: 'Model profiles: the models that people can choose from.'
    - name: UserService
      description: Accounts.
    - name: WatchService
      description: Following a conversation as it happens.
    - name: WorkspaceService
      description: The shape and the history of the caller's workspace.
