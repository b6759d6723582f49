# Generated with protoc-gen-openapi
# https://github.com/google/gnostic/tree/master/cmd/protoc-gen-openapi

openapi: 3.0.3
info:
    title: Warren
    version: v1
paths:
    /api/v1/agent-names:
        get:
            tags:
                - UsageService
            description: |-
                Finds the first 20 agents whose names contain `query`, to set limits on. It
                 tells their names and owners, and nothing else. Admins only.
            operationId: UsageService_SearchAgentNames
            parameters:
                - name: query
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SearchAgentNamesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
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
                - name: query
                  in: query
                  description: Keeps those whose name, description or owner's name contains this.
                  schema:
                    type: string
                - name: owner
                  in: query
                  description: '`me` keeps the caller''s own, and `others` those that are shared with them.'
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
    /api/v1/agents/import:
        post:
            tags:
                - BundleService
            description: Makes a new agent of such a zip.
            operationId: BundleService_ImportNewAgent
            parameters:
                - name: name
                  in: query
                  description: Unless empty, it replaces the name that the zip gives.
                  schema:
                    type: string
                - name: folder
                  in: query
                  schema:
                    type: string
                - name: encoding
                  in: query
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
                                $ref: '#/components/schemas/ImportReport'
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
            description: Puts an agent in the bin for 30 days, and stops its runs. Owner only.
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
            description: Changes the fields that are present. Needs `edit`.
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
    /api/v1/agents/{agentId}/abilities:
        get:
            tags:
                - BuilderService
            description: Lists skills and subagents by name, with those that are switched off.
            operationId: BuilderService_ListAbilities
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
                                $ref: '#/components/schemas/ListAbilitiesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - BuilderService
            description: Adds a skill or a subagent.
            operationId: BuilderService_CreateAbility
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
                            $ref: '#/components/schemas/NewAbility'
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
    /api/v1/agents/{agentId}/abilities/switch:
        post:
            tags:
                - BuilderService
            description: Switches one off, by moving it into `skills/_off/` or `subagents/_off/`, or back on.
            operationId: BuilderService_SwitchAbility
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
                            $ref: '#/components/schemas/SwitchAbilityRequest'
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
    /api/v1/agents/{agentId}/abilities/text:
        get:
            tags:
                - BuilderService
            description: Returns what a skill's or a subagent's file says.
            operationId: BuilderService_GetAbilityText
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: path
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/AbilityText'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        put:
            tags:
                - BuilderService
            description: Replaces its description and its instructions.
            operationId: BuilderService_UpdateAbilityText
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
                            $ref: '#/components/schemas/UpdateAbilityTextRequest'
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
    /api/v1/agents/{agentId}/access:
        get:
            tags:
                - GrantService
            description: Lists by name the users who have access, and through what.
            operationId: GrantService_ListAccess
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
                - name: query
                  in: query
                  description: Keeps those whose names contain this.
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListAccessResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/built-in-tools:
        get:
            tags:
                - BuilderService
            description: Says which built-in tools `tools.json` leaves the agent.
            operationId: BuilderService_ListBuiltInTools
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
                                $ref: '#/components/schemas/ListBuiltInToolsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/built-in-tools/switch:
        post:
            tags:
                - BuilderService
            description: Switches some on or off, through the file's `deny`, and its `allow` if it has one.
            operationId: BuilderService_SwitchBuiltInTools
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
                            $ref: '#/components/schemas/SwitchBuiltInToolsRequest'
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
    /api/v1/agents/{agentId}/channels:
        get:
            tags:
                - ChannelService
            description: Lists an agent's channels, of which it has at most 20, as they are now.
            operationId: ChannelService_ListChannels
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
                                $ref: '#/components/schemas/ListChannelsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - ChannelService
            description: Adds a channel, and publishes the agent if it never has been. An API token may not.
            operationId: ChannelService_CreateChannel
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
                            $ref: '#/components/schemas/CreateChannelRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SavedChannel'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/channels/{channelId}:
        put:
            tags:
                - ChannelService
            description: |-
                Replaces a channel's config, and retries its waiting replies. If a former owner set it up, this takes it over:
                 its secrets are renewed, its links end, and what is waiting is dropped. An API token may not.
            operationId: ChannelService_UpdateChannel
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: channelId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateChannelRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SavedChannel'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - ChannelService
            description: Deletes a channel, and erases the workspaces of its guests, rooms and linked users.
            operationId: ChannelService_DeleteChannel
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: channelId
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
    /api/v1/agents/{agentId}/channels/{channelId}/test:
        post:
            tags:
                - ChannelService
            description: Has a connector test the way out. The outcome appears in the channel's status.
            operationId: ChannelService_TestChannel
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: channelId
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
    /api/v1/agents/{agentId}/draft:
        get:
            tags:
                - VersionService
            description: Shows what publishing would change.
            operationId: VersionService_DiffDraft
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
                                $ref: '#/components/schemas/DiffDraftResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/draft/files:
        get:
            tags:
                - DraftService
            description: Lists every file of the draft, by path, as of one revision.
            operationId: DraftService_ListDraftFiles
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: checkout
                  in: query
                  description: Lists the draft as it was after the last push with `checkout`, or nothing if there was none.
                  schema:
                    type: boolean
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
                                $ref: '#/components/schemas/ListDraftFilesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - BundleService
            description: |-
                Changes the draft as one revision. The body is a zip of the files to write,
                 exactly as they are, and of `.warren/deleted.json`, an array of the paths to
                 delete. It fails with 412 `draft_changed` if the draft has moved on. Editors only.
            operationId: BundleService_PushDraft
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: revision
                  in: query
                  description: The one that the changes were made from.
                  schema:
                    type: integer
                    format: int32
                - name: checkout
                  in: query
                  description: Notes that the draft is then the same as the checkout that CI syncs it from.
                  schema:
                    type: boolean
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
                                $ref: '#/components/schemas/PushDraftResponse'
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
    /api/v1/agents/{agentId}/export:
        get:
            tags:
                - BundleService
            description: Returns a zip of the definition that the caller sees, settings included. With `run` it has none of that.
            operationId: BundleService_ExportAgent
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: personal
                  in: query
                  description: Adds the caller's personal files.
                  schema:
                    type: boolean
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
    /api/v1/agents/{agentId}/fork:
        post:
            tags:
                - AgentService
            description: |-
                Copies the published definition into a new agent that the caller owns. Of an
                 agent that has never been published, it copies the draft. Needs `fork`.
            operationId: AgentService_ForkAgent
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
                            $ref: '#/components/schemas/ForkAgentRequest'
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
    /api/v1/agents/{agentId}/grants:
        get:
            tags:
                - GrantService
            description: Lists an agent's grants, of which there are at most 1,000.
            operationId: GrantService_ListGrants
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
                                $ref: '#/components/schemas/ListGrantsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - GrantService
            description: |-
                Shares an agent, or changes the level of the same subject's grant. An agent
                 that has never been published is published.
            operationId: GrantService_CreateGrant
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
                            $ref: '#/components/schemas/CreateGrantRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Grant'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/grants/{grantId}:
        delete:
            tags:
                - GrantService
            description: Revokes a grant.
            operationId: GrantService_DeleteGrant
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: grantId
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
    /api/v1/agents/{agentId}/http-apis:
        get:
            tags:
                - HttpToolService
            description: Lists the APIs, in the file's order. It needs `fork`.
            operationId: HttpToolService_ListHttpApis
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
                                $ref: '#/components/schemas/ListHttpApisResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - HttpToolService
            description: Adds an API to the draft, or replaces one. A key that is written in it moves to the agent's vault.
            operationId: HttpToolService_SaveHttpApi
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
                            $ref: '#/components/schemas/SaveHttpApiRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SaveHttpApiResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - HttpToolService
            description: Removes an API from the draft. Its secrets stay, for published versions.
            operationId: HttpToolService_DeleteHttpApi
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: name
                  in: query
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
    /api/v1/agents/{agentId}/import:
        post:
            tags:
                - BundleService
            description: |-
                Adds a zip's files to the draft, all or none, as one revision. The body is
                 the zip: a Warren export, or a workspace of another platform. Editors only.
            operationId: BundleService_ImportAgent
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: folder
                  in: query
                  description: Which folder of the zip to take, if it holds several agents.
                  schema:
                    type: string
                - name: encoding
                  in: query
                  description: Of the names that the zip does not mark as UTF-8, such as `GBK` or `Shift_JIS`.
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
                                $ref: '#/components/schemas/ImportReport'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/knowledge:
        get:
            tags:
                - SearchService
            description: |-
                Lists the files under `knowledge/` that the caller may read, by path, with
                 what came of reading each. It starts reading those that are new.
            operationId: SearchService_ListKnowledge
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
                                $ref: '#/components/schemas/ListKnowledgeResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/mcp-connections:
        post:
            tags:
                - McpConnectionService
            description: Lets a server have the caller's own keys, or begins signing in to it.
            operationId: McpConnectionService_ConnectMcpServer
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
                            $ref: '#/components/schemas/ConnectMcpServerRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ConnectMcpServerResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/mcp-servers:
        get:
            tags:
                - McpServerService
            description: |-
                Lists the servers as they stand for the caller, without reaching any.
                 Someone with `run` is shown only those that they can connect.
            operationId: McpServerService_ListMcpServers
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
                                $ref: '#/components/schemas/McpServers'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - McpServerService
            description: |-
                Adds all the servers of a pasted config or none, or one from the catalogue.
                 Keys that are written in the config go to the vault.
            operationId: McpServerService_AddMcpServers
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
                            $ref: '#/components/schemas/AddMcpServersRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/McpServers'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - McpServerService
            description: Removes a server. Its secrets stay, since a published version may use them.
            operationId: McpServerService_RemoveMcpServer
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: name
                  in: query
                  schema:
                    type: string
                - name: version
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/McpServers'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        patch:
            tags:
                - McpServerService
            description: Chooses a server's tools, turns it off or on, or moves its keys to the vault.
            operationId: McpServerService_UpdateMcpServer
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
                            $ref: '#/components/schemas/UpdateMcpServerRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/McpServers'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/mcp-tests:
        post:
            tags:
                - McpServerService
            description: Connects to a server as a run of the caller's would, and lists its tools again.
            operationId: McpServerService_TestMcpServer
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
                            $ref: '#/components/schemas/TestMcpServerRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/McpServer'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/memory:
        get:
            tags:
                - LearningService
            description: Lists the entries of the caller's `MEMORY.md`, in its order.
            operationId: LearningService_ListMemory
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
                                $ref: '#/components/schemas/ListMemoryResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - LearningService
            description: Adds an entry.
            operationId: LearningService_AddMemory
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
                            $ref: '#/components/schemas/AddMemoryRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/MemoryEntry'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/memory/{entryId}:
        delete:
            tags:
                - LearningService
            description: Removes an entry, from its daily file too.
            operationId: LearningService_ForgetMemory
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: entryId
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
                - LearningService
            description: Changes an entry's text, and with it its id, in its daily file too.
            operationId: LearningService_CorrectMemory
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: entryId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CorrectMemoryRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/MemoryEntry'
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
    /api/v1/agents/{agentId}/openapi-readings:
        post:
            tags:
                - HttpToolService
            description: Says what an OpenAPI 3 file offers. It saves nothing, and fetches nothing.
            operationId: HttpToolService_ReadOpenApi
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
                            $ref: '#/components/schemas/ReadOpenApiRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/OpenApiReading'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/permission-checks:
        post:
            tags:
                - ToolService
            description: Says what would happen to a call in the caller's run. It runs nothing.
            operationId: ToolService_CheckCall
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
                            $ref: '#/components/schemas/CheckCallRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/CheckCallResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/publish:
        post:
            tags:
                - VersionService
            description: |-
                Makes the draft the next version. If nothing has changed, it returns the
                 latest version and makes none.
            operationId: VersionService_Publish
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
                            $ref: '#/components/schemas/PublishRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Version'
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
    /api/v1/agents/{agentId}/search:
        get:
            tags:
                - SearchService
            description: |-
                Finds the lines that best match some words, in the files that the
                 caller may read. It sees every change that has been acknowledged.
            operationId: SearchService_Search
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: q
                  in: query
                  description: Words or a question, of up to 500 characters. There are no operators.
                  schema:
                    type: string
                - name: limit
                  in: query
                  description: 10 unless given, and at most 100.
                  schema:
                    type: integer
                    format: int32
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SearchResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/skills:
        get:
            tags:
                - LearningService
            description: Lists skills by path, with those that can't be used.
            operationId: LearningService_ListSkills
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
                                $ref: '#/components/schemas/ListSkillsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/skills/install:
        post:
            tags:
                - LibraryService
            description: |-
                Installs a package, or updates a skill that came from the same place, as one revision:
                 in the draft for an editor, and otherwise among the caller's personal files. It
                 fails with 409 `local_edits` rather than replace a file that has been edited.
            operationId: LibraryService_InstallSkill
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
                            $ref: '#/components/schemas/InstallSkillRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/InstallSkillResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/skills/installed:
        get:
            tags:
                - LibraryService
            description: Lists the skills of the caller's workspace that were installed, with where each came from.
            operationId: LibraryService_ListInstalledSkills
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
                                $ref: '#/components/schemas/ListInstalledSkillsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/skills/publish:
        post:
            tags:
                - LibraryService
            description: |-
                Copies a skill into the library: one of the caller's own, or for an editor one of
                 the draft. If its name is there, this is the next version, for its owner and admins.
            operationId: LibraryService_PublishSkill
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
                            $ref: '#/components/schemas/PublishSkillRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/LibrarySkill'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/subagents:
        get:
            tags:
                - LearningService
            description: Lists subagents by path, with those that can't be used.
            operationId: LearningService_ListSubagents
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
                                $ref: '#/components/schemas/ListSubagentsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/transfer:
        post:
            tags:
                - AgentService
            description: Gives an agent to another user, and leaves the caller `edit`. Owner only.
            operationId: AgentService_TransferAgent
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
                            $ref: '#/components/schemas/TransferAgentRequest'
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
    /api/v1/agents/{agentId}/versions:
        get:
            tags:
                - VersionService
            description: Lists versions, newest first.
            operationId: VersionService_ListVersions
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
                                $ref: '#/components/schemas/ListVersionsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/versions/{number}/diff:
        get:
            tags:
                - VersionService
            description: Shows what a version changed since the one before.
            operationId: VersionService_DiffVersion
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: number
                  in: path
                  required: true
                  schema:
                    type: integer
                    format: int32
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
                                $ref: '#/components/schemas/DiffVersionResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/agents/{agentId}/versions/{number}/rollback:
        post:
            tags:
                - VersionService
            description: Publishes an earlier version again, as the next one. The draft stays as it is.
            operationId: VersionService_RollBack
            parameters:
                - name: agentId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: number
                  in: path
                  required: true
                  schema:
                    type: integer
                    format: int32
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Version'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/approvals:
        get:
            tags:
                - ApprovalService
            description: Lists what waits, oldest first.
            operationId: ApprovalService_ListApprovals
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
                                $ref: '#/components/schemas/ListApprovalsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/approvals/{approvalId}/decision:
        post:
            tags:
                - ApprovalService
            description: Decides one, once. Deciding again, or too late, is a 409 `approval_closed`.
            operationId: ApprovalService_DecideApproval
            parameters:
                - name: approvalId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/DecideApprovalRequest'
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
    /api/v1/audit:
        get:
            tags:
                - AuditService
            description: Lists entries, newest first.
            operationId: AuditService_ListAudit
            parameters:
                - name: actor
                  in: query
                  description: A username or an id.
                  schema:
                    type: string
                - name: action
                  in: query
                  description: An action, or the part of one before its dot.
                  schema:
                    type: string
                - name: target
                  in: query
                  description: A name or an id.
                  schema:
                    type: string
                - name: from
                  in: query
                  schema:
                    type: string
                    format: date-time
                - name: until
                  in: query
                  description: Not included.
                  schema:
                    type: string
                    format: date-time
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
                                $ref: '#/components/schemas/ListAuditResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/audit/export:
        get:
            tags:
                - AuditExportService
            description: Returns every entry that matches, as CSV.
            operationId: AuditExportService_ExportAudit
            parameters:
                - name: actor
                  in: query
                  description: A username or an id.
                  schema:
                    type: string
                - name: action
                  in: query
                  description: An action, or the part of one before its dot.
                  schema:
                    type: string
                - name: target
                  in: query
                  description: A name or an id.
                  schema:
                    type: string
                - name: from
                  in: query
                  schema:
                    type: string
                    format: date-time
                - name: until
                  in: query
                  description: Not included.
                  schema:
                    type: string
                    format: date-time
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
    /api/v1/auth/link/inspect:
        post:
            tags:
                - AuthService
            description: Says whose invitation or reset link this is. Fails with `link_expired`.
            operationId: AuthService_InspectLink
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/InspectLinkRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/InspectLinkResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/auth/link/redeem:
        post:
            tags:
                - AuthService
            description: 'Uses up an invitation or reset link: sets the password and signs in.'
            operationId: AuthService_RedeemLink
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/RedeemLinkRequest'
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
            description: |-
                Says whether the installation still waits for its first account, and how
                 people can sign in.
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
    /api/v1/auth/sso/finish:
        post:
            tags:
                - AuthService
            description: Ends what StartSso or LinkSso began in the same browser, and signs in.
            operationId: AuthService_FinishSso
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/FinishSsoRequest'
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
    /api/v1/auth/sso/start:
        post:
            tags:
                - AuthService
            description: |-
                Begins single sign-on. The browser goes to `url`, and the identity provider
                 sends it back to the console's `/sso`, with the parameters for FinishSso.
            operationId: AuthService_StartSso
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SsoRedirect'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/bin:
        get:
            tags:
                - AgentService
            description: Lists the caller's deleted agents.
            operationId: AgentService_ListBin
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
                                $ref: '#/components/schemas/ListBinResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/bin/{agentId}:
        delete:
            tags:
                - AgentService
            description: |-
                Erases a deleted agent now, with the conversations and files of the owner who
                 deleted it. Other people keep theirs.
            operationId: AgentService_PurgeAgent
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
    /api/v1/bin/{agentId}/restore:
        post:
            tags:
                - AgentService
            description: Takes an agent out of the bin, with its grants.
            operationId: AgentService_RestoreAgent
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
    /api/v1/channel-kinds:
        get:
            tags:
                - ChannelService
            description: Lists the kinds of channel, with what each needs.
            operationId: ChannelService_ListChannelKinds
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListChannelKindsResponse'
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
            description: Changes the fields that are present.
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
                 the access token expires or the caller's access changes: reconnect.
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
                 with the same `Idempotency-Key` header returns the same run. A run that is
                 waiting for an approval is cancelled.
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
    /api/v1/conversations/{conversationId}/prompt:
        get:
            tags:
                - ConversationService
            description: Shows the prompt that the conversation has come to, without what the caller may not read.
            operationId: ConversationService_GetPrompt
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
                                $ref: '#/components/schemas/Prompt'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/directory:
        get:
            tags:
                - AccountService
            description: |-
                Finds people, service accounts and groups to share with: the first 20 of
                 each whose names contain `query`.
            operationId: AccountService_SearchDirectory
            parameters:
                - name: query
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SearchDirectoryResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/egress-hosts:
        get:
            tags:
                - EgressService
            description: Lists the hosts, of which there are at most 200.
            operationId: EgressService_ListHosts
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListHostsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - EgressService
            description: Adds a host, or changes the entry for it.
            operationId: EgressService_SaveHost
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SaveHostRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Host'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/egress-hosts/{hostId}:
        delete:
            tags:
                - EgressService
            description: Removes a host.
            operationId: EgressService_DeleteHost
            parameters:
                - name: hostId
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
    /api/v1/groups:
        get:
            tags:
                - GroupService
            description: Lists groups by name.
            operationId: GroupService_ListGroups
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
                - name: query
                  in: query
                  description: Keeps those whose names contain this.
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListGroupsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - GroupService
            description: Adds a group.
            operationId: GroupService_CreateGroup
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateGroupRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Group'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/groups/{groupId}:
        get:
            tags:
                - GroupService
            description: Returns a group.
            operationId: GroupService_GetGroup
            parameters:
                - name: groupId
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
                                $ref: '#/components/schemas/Group'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - GroupService
            description: Deletes a group, with its grants and its limit.
            operationId: GroupService_DeleteGroup
            parameters:
                - name: groupId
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
                - GroupService
            description: Changes the fields that are present.
            operationId: GroupService_UpdateGroup
            parameters:
                - name: groupId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateGroupRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Group'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/groups/{groupId}/members:
        get:
            tags:
                - GroupService
            description: Lists a group's members by name.
            operationId: GroupService_ListMembers
            parameters:
                - name: groupId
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
                                $ref: '#/components/schemas/ListMembersResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/groups/{groupId}/members/{userId}:
        put:
            tags:
                - GroupService
            description: Adds a member, who then stays whatever single sign-on says.
            operationId: GroupService_AddMember
            parameters:
                - name: groupId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: userId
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
        delete:
            tags:
                - GroupService
            description: Removes a member.
            operationId: GroupService_RemoveMember
            parameters:
                - name: groupId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: userId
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
    /api/v1/invitations:
        post:
            tags:
                - UserService
            description: Adds a person, who chooses a password through the link.
            operationId: UserService_InviteUser
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/InviteUserRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Link'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/library/skills:
        get:
            tags:
                - LibraryService
            description: Lists skills by name.
            operationId: LibraryService_ListLibrary
            parameters:
                - name: query
                  in: query
                  description: Part of a name or a description.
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
                                $ref: '#/components/schemas/ListLibraryResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/library/skills/{skillId}:
        get:
            tags:
                - LibraryService
            description: Returns one with all its versions.
            operationId: LibraryService_GetLibrarySkill
            parameters:
                - name: skillId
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
                                $ref: '#/components/schemas/LibrarySkill'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - LibraryService
            description: Removes one with all its versions. Installed copies stay. For its owner and admins.
            operationId: LibraryService_RemoveLibrarySkill
            parameters:
                - name: skillId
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
    /api/v1/limits:
        get:
            tags:
                - UsageService
            description: Lists every limit. Admins only.
            operationId: UsageService_ListLimits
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
                                $ref: '#/components/schemas/ListLimitsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        put:
            tags:
                - UsageService
            description: Sets the limit of a subject. Admins only.
            operationId: UsageService_SetLimit
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SetLimitRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Limit'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/limits/{limitId}:
        delete:
            tags:
                - UsageService
            description: Removes a limit. Admins only.
            operationId: UsageService_DeleteLimit
            parameters:
                - name: limitId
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
    /api/v1/mcp-catalogue:
        get:
            tags:
                - McpCatalogueService
            description: Anyone may read it.
            operationId: McpCatalogueService_GetMcpCatalogue
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/McpCatalogue'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        patch:
            tags:
                - McpCatalogueService
            description: Sets whether all other servers are forbidden, which holds from the next call.
            operationId: McpCatalogueService_RestrictMcpServers
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/RestrictMcpServersRequest'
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
    /api/v1/mcp-catalogue/servers:
        post:
            tags:
                - McpCatalogueService
            description: Adds one server, or replaces the one of its name. Its keys go to the organisation's vault.
            operationId: McpCatalogueService_ApproveMcpServer
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/ApproveMcpServerRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ApprovedMcpServer'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/mcp-catalogue/servers/{approvedId}:
        delete:
            tags:
                - McpCatalogueService
            description: Takes a server out of the catalogue.
            operationId: McpCatalogueService_WithdrawMcpServer
            parameters:
                - name: approvedId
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
    /api/v1/mcp-connections:
        get:
            tags:
                - McpConnectionService
            description: Lists the caller's connections, of which there are at most 200.
            operationId: McpConnectionService_ListMcpConnections
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListMcpConnectionsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - McpConnectionService
            description: Finishes the caller's last sign-in, with what their browser brought back to `/connected`.
            operationId: McpConnectionService_FinishMcpSignIn
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/FinishMcpSignInRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/FinishMcpSignInResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/mcp-connections/{connectionId}:
        delete:
            tags:
                - McpConnectionService
            description: Forgets a connection and its tokens.
            operationId: McpConnectionService_DisconnectMcpServer
            parameters:
                - name: connectionId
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
    /api/v1/me:
        get:
            tags:
                - AccountService
            description: Returns the caller.
            operationId: AccountService_GetMe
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
    /api/v1/me/channels:
        get:
            tags:
                - ChannelLinkService
            description: Lists the channels that the caller has linked, or may link.
            operationId: ChannelLinkService_ListChannelLinks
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
                                $ref: '#/components/schemas/ListChannelLinksResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me/channels/{channelId}/code:
        post:
            tags:
                - ChannelLinkService
            description: Returns a code that links whoever first sends `/link CODE` on that channel, within 10 minutes. An API token may not.
            operationId: ChannelLinkService_CreateLinkCode
            parameters:
                - name: channelId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateLinkCodeRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/LinkCode'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me/channels/{channelId}/link:
        delete:
            tags:
                - ChannelLinkService
            description: Ends the caller's link, and erases the workspace that it had apart from their own.
            operationId: ChannelLinkService_DeleteChannelLink
            parameters:
                - name: channelId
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
    /api/v1/me/erase:
        post:
            tags:
                - DataService
            description: |-
                Does that for every agent, and erases the caller's secrets. Their account and
                 the agents that they own stay. Not for API tokens.
            operationId: DataService_EraseData
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/EraseDataRequest'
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
    /api/v1/me/export:
        get:
            tags:
                - DataExportService
            description: |-
                Returns a zip of the caller's conversations and personal files, and the drafts
                 of the agents that they own.
            operationId: DataExportService_ExportData
            parameters:
                - name: agentId
                  in: query
                  description: Unless empty, only what belongs with this agent.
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
    /api/v1/me/limits:
        get:
            tags:
                - UsageService
            description: Lists the limits of the caller and of their groups.
            operationId: UsageService_ListMyLimits
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListMyLimitsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me/password:
        post:
            tags:
                - AccountService
            description: Changes the caller's password and ends their other logins. Not for API tokens.
            operationId: AccountService_ChangePassword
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
    /api/v1/me/sso:
        post:
            tags:
                - AccountService
            description: |-
                Like StartSso, but the identity that comes back is linked to the caller's
                 account. Not for API tokens.
            operationId: AccountService_LinkSso
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/SsoRedirect'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me/workspaces:
        get:
            tags:
                - DataService
            description: Lists the agents with which the caller has conversations or files.
            operationId: DataService_ListWorkspaces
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
                                $ref: '#/components/schemas/ListWorkspacesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/me/workspaces/{agentId}:
        delete:
            tags:
                - DataService
            description: Erases the caller's conversations and personal files with one agent, and their history.
            operationId: DataService_EraseWorkspace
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
    /api/v1/model-tests:
        post:
            tags:
                - ModelService
            description: |-
                Asks a model for a real tool call and looks up its context window, or an
                 embedding model for two vectors. It stores nothing, and may take three
                 minutes. Admins only.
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
            description: |-
                Lists the profiles that the caller may use, of which there are at most 200.
                 Admins get them all, with `config` and `terms`.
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
    /api/v1/models/{modelId}/terms:
        put:
            tags:
                - ModelService
            description: |-
                Sets what a profile costs and who may use it, also for the one that comes
                 from `--model`. Admins only.
            operationId: ModelService_SetModelTerms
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
                            $ref: '#/components/schemas/ModelTerms'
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
    /api/v1/policies/{scope}/rules:
        get:
            tags:
                - RuleService
            description: Lists the rules of a scope, of which there are at most 1,000.
            operationId: RuleService_ListRules
            parameters:
                - name: scope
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
                                $ref: '#/components/schemas/ListRulesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - RuleService
            description: Adds a rule, unless it is there already.
            operationId: RuleService_CreateRule
            parameters:
                - name: scope
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateRuleRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Rule'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/policies/{scope}/rules/{ruleId}:
        delete:
            tags:
                - RuleService
            description: Deletes a rule.
            operationId: RuleService_DeleteRule
            parameters:
                - name: scope
                  in: path
                  required: true
                  schema:
                    type: string
                - name: ruleId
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
    /api/v1/runs/{runId}/decisions:
        post:
            tags:
                - ApprovalService
            description: Decides several of one run alike, all or none.
            operationId: ApprovalService_DecideApprovals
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
                            $ref: '#/components/schemas/DecideApprovalsRequest'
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
    /api/v1/service-accounts:
        post:
            tags:
                - UserService
            description: Adds an account for a program. It has API tokens and no password.
            operationId: UserService_CreateServiceAccount
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateServiceAccountRequest'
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
    /api/v1/settings:
        get:
            tags:
                - SettingsService
            description: Returns the settings.
            operationId: SettingsService_GetSettings
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Settings'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        patch:
            tags:
                - SettingsService
            description: Changes the fields that are present.
            operationId: SettingsService_UpdateSettings
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateSettingsRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Settings'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/sketches:
        post:
            tags:
                - BuilderService
            description: |-
                Has a model propose an agent, for CreateAgent. Nothing is stored. It counts as
                 a message against the caller's limits, and its tokens against their budgets.
            operationId: BuilderService_SketchAgent
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SketchAgentRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Sketch'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/skill-packages/git:
        post:
            tags:
                - LibraryService
            description: Makes a package of a skill in a git repository, which the caller can read and install for a day.
            operationId: LibraryService_FetchSkill
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/FetchSkillRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/FoundSkills'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/skill-packages/zip:
        post:
            tags:
                - SkillFileService
            description: FetchSkill for a zip, which is the body.
            operationId: SkillFileService_UploadSkill
            parameters:
                - name: folder
                  in: query
                  schema:
                    type: string
                - name: encoding
                  in: query
                  description: As in ImportAgentRequest.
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
                                $ref: '#/components/schemas/FoundSkills'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/skill-packages/{packageId}:
        get:
            tags:
                - LibraryService
            description: Lists a package's files.
            operationId: LibraryService_GetSkillPackage
            parameters:
                - name: packageId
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
                                $ref: '#/components/schemas/SkillPackage'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/skill-packages/{packageId}/files/{path}:
        get:
            tags:
                - SkillFileService
            description: Returns one file of a package.
            operationId: SkillFileService_GetSkillFile
            parameters:
                - name: packageId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: path
                  in: path
                  required: true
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
    /api/v1/system:
        get:
            tags:
                - SystemService
            description: Returns the runners, the queues and the jobs that have failed. It needs no runner.
            operationId: SystemService_GetSystem
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/System'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/system/failed-jobs/{jobId}/retry:
        post:
            tags:
                - SystemService
            description: Makes a failed job due now. It stays listed until it has succeeded.
            operationId: SystemService_RetryJob
            parameters:
                - name: jobId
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
    /api/v1/system/sandboxes:
        get:
            tags:
                - SystemService
            description: Has a runner ask each sandbox service how it is.
            operationId: SystemService_ListSandboxServices
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListSandboxServicesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/templates:
        get:
            tags:
                - TemplateService
            description: Lists the organisation's templates, newest first, and then the built-in ones.
            operationId: TemplateService_ListTemplates
            parameters:
                - name: language
                  in: query
                  description: 'For the built-in ones: `zh`, or else they are in English.'
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListTemplatesResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - TemplateService
            description: |-
                Makes a template of what a fork of the agent would have now. It is refused
                 if a file seems to hold a credential. For admins who have `fork`.
            operationId: TemplateService_CreateTemplate
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateTemplateRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Template'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/templates/{templateId}:
        delete:
            tags:
                - TemplateService
            description: Removes one of the organisation's. Agents that were made from it keep their files. Admin only.
            operationId: TemplateService_DeleteTemplate
            parameters:
                - name: templateId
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
    /api/v1/tools:
        get:
            tags:
                - ToolService
            description: Lists the tools, and says why there is no `execute` if there is none.
            operationId: ToolService_ListTools
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/ListToolsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/usage:
        get:
            tags:
                - UsageService
            description: |-
                Sums model calls. Admins may ask anything. Others give `userId=me`, or an agent
                 that they may edit, which is not broken down by user.
            operationId: UsageService_GetUsage
            parameters:
                - name: by
                  in: query
                  description: '`day`, `user`, `agent` or `model`. Empty means `day`.'
                  schema:
                    type: string
                - name: from
                  in: query
                  description: Days by UTC, both included, at most 366 apart. Empty is the start of this month.
                  schema:
                    type: string
                - name: until
                  in: query
                  description: Empty is today.
                  schema:
                    type: string
                - name: userId
                  in: query
                  description: An id, or `me`.
                  schema:
                    type: string
                - name: agentId
                  in: query
                  schema:
                    type: string
                - name: modelId
                  in: query
                  schema:
                    type: string
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/GetUsageResponse'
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
            description: Lists accounts by name.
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
                - name: query
                  in: query
                  description: Keeps those whose names contain this.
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
            description: Adds a person with a password.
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
    /api/v1/users/{userId}:
        delete:
            tags:
                - UserService
            description: |-
                Deletes an account, with its conversations and personal files. If it owns
                 agents and neither choice is made, it fails with `owns_agents`.
            operationId: UserService_DeleteUser
            parameters:
                - name: userId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: transferTo
                  in: query
                  description: The user who becomes the owner of their agents.
                  schema:
                    type: string
                - name: removeAgents
                  in: query
                  description: Puts their agents in the caller's bin instead.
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
        patch:
            tags:
                - UserService
            description: |-
                Changes the fields that are present. Disabling ends the user's logins and
                 runs, and suspends their API tokens.
            operationId: UserService_UpdateUser
            parameters:
                - name: userId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/UpdateUserRequest'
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
    /api/v1/users/{userId}/reset:
        post:
            tags:
                - UserService
            description: |-
                Removes a person's password, logins, API tokens and link to single sign-on,
                 and returns a link for choosing a new password. They are shown who did it.
                 For someone who is only invited, it renews the invitation.
            operationId: UserService_ResetPassword
            parameters:
                - name: userId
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
                                $ref: '#/components/schemas/Link'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/users/{userId}/tokens:
        get:
            tags:
                - TokenService
            description: Lists a user's tokens, of which there are at most 100.
            operationId: TokenService_ListTokens
            parameters:
                - name: userId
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
                                $ref: '#/components/schemas/ListTokensResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - TokenService
            description: Creates a token. No token can create one for its own user.
            operationId: TokenService_CreateToken
            parameters:
                - name: userId
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/CreateTokenRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/CreateTokenResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/users/{userId}/tokens/{tokenId}:
        delete:
            tags:
                - TokenService
            description: Revokes a token, and stops the runs that it started.
            operationId: TokenService_RevokeToken
            parameters:
                - name: userId
                  in: path
                  required: true
                  schema:
                    type: string
                - name: tokenId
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
    /api/v1/vaults/{scope}/secrets:
        get:
            tags:
                - SecretService
            description: Lists secrets by name, of which a scope has at most 200.
            operationId: SecretService_ListSecrets
            parameters:
                - name: scope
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
                                $ref: '#/components/schemas/ListSecretsResponse'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        post:
            tags:
                - SecretService
            description: Stores a secret, or replaces the one with the same name and host.
            operationId: SecretService_SaveSecret
            parameters:
                - name: scope
                  in: path
                  required: true
                  schema:
                    type: string
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SaveSecretRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Secret'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
    /api/v1/vaults/{scope}/secrets/{secretId}:
        delete:
            tags:
                - SecretService
            description: Deletes a secret.
            operationId: SecretService_DeleteSecret
            parameters:
                - name: scope
                  in: path
                  required: true
                  schema:
                    type: string
                - name: secretId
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
    /api/v1/vision-model:
        put:
            tags:
                - ModelService
            description: Chooses the profile that reads scans and pictures under `knowledge/`. Admins only.
            operationId: ModelService_SetVisionModel
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SetVisionModelRequest'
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
    /api/v1/web-search:
        get:
            tags:
                - WebSearchService
            description: Returns the provider, whose fields are empty if there is none.
            operationId: WebSearchService_GetWebSearch
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/WebSearch'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        put:
            tags:
                - WebSearchService
            description: Chooses the provider.
            operationId: WebSearchService_SaveWebSearch
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/SaveWebSearchRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/WebSearch'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
        delete:
            tags:
                - WebSearchService
            description: Removes the provider and its key.
            operationId: WebSearchService_DeleteWebSearch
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
    /api/v1/web-search/tests:
        post:
            tags:
                - WebSearchService
            description: Makes one search with a provider, which need not have been saved.
            operationId: WebSearchService_TestWebSearch
            requestBody:
                content:
                    application/json:
                        schema:
                            $ref: '#/components/schemas/TestWebSearchRequest'
                required: true
            responses:
                "200":
                    description: OK
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/WebSearchTest'
                default:
                    description: Default error response
                    content:
                        application/json:
                            schema:
                                $ref: '#/components/schemas/Status'
components:
    schemas:
        Ability:
            type: object
            properties:
                kind:
                    type: string
                    description: '`skill` or `subagent`.'
                name:
                    type: string
                    description: These five are as for a Skill.
                description:
                    type: string
                problem:
                    type: string
                path:
                    type: string
                mount:
                    type: string
                enabled:
                    type: boolean
            description: A skill or a subagent.
        AbilityText:
            type: object
            properties:
                description:
                    type: string
                instructions:
                    type: string
                version:
                    type: string
                    description: Of its file.
        Access:
            type: object
            properties:
                user:
                    $ref: '#/components/schemas/Subject'
                level:
                    type: string
                    description: The highest of their grants, or `owner`.
                grants:
                    type: array
                    items:
                        $ref: '#/components/schemas/Grant'
                    description: Highest first.
        AddMcpServersRequest:
            type: object
            properties:
                agentId:
                    type: string
                config:
                    type: string
                    description: A config file, its `mcpServers` block, one entry, or a URL. Give this or `approved_id`.
                approvedId:
                    type: string
                personalKeys:
                    type: boolean
                    description: Keeps the keys in the caller's own vault rather than the agent's, so that everyone else brings theirs.
                version:
                    type: string
                    description: If given, the change is refused unless `tools.json` is still at this version.
        AddMemoryRequest:
            type: object
            properties:
                agentId:
                    type: string
                text:
                    type: string
                    description: One line of up to 1,000 characters, with no credential.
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
                    description: Null in lists, and for a caller who has only `run`.
                level:
                    type: string
                    description: 'The caller''s: `run`, `fork`, `edit` or `owner`.'
                ownerId:
                    type: string
                ownerName:
                    type: string
                publishedVersion:
                    type: integer
                    description: Zero until it is first published.
                    format: int32
                unpublishedChanges:
                    type: boolean
                    description: The draft differs from the published version. False in lists, and below `edit`.
                etag:
                    type: string
                    description: Of the name, the description, the settings and the permissions. Empty in lists, and below `edit`.
                purgeAt:
                    type: string
                    description: When it leaves the bin for good. Null unless it is there.
                    format: date-time
                permissions:
                    allOf:
                        - $ref: '#/components/schemas/AgentPermissions'
                    description: Null whenever the settings are.
                starterPrompts:
                    type: array
                    items:
                        type: string
                    description: Those of the settings, for every level. Empty in lists.
        AgentPermissions:
            type: object
            properties:
                mode:
                    type: string
                    description: '`default`, `accept_edits`, `explore`, `bypass` or `dont_ask`. Empty means `accept_edits`.'
                rules:
                    type: array
                    items:
                        $ref: '#/components/schemas/Rule'
                    description: Up to 200.
            description: Permissions are versioned with the settings.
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
                sandboxScope:
                    type: string
                    description: '`conversation` or `workspace`, for sandboxes that are shared less than the installation''s. Empty leaves it to that.'
                sandboxImage:
                    type: string
                    description: One of the sandbox's `images` in `GET /tools`. Empty means the default.
                starterPrompts:
                    type: array
                    items:
                        type: string
                    description: 'Offered in an empty chat: up to 6, each one line of up to 300 characters.'
                openCitations:
                    type: boolean
                    description: Lets those with only `run` fetch a file under `knowledge/` by its path, as a citation gives it.
            description: |-
                Settings are versioned with the definition, out of the agent's reach. In the
                 history they appear as the path `.warren/settings.json`.
        Amounts:
            type: object
            properties:
                cost:
                    type: number
                    description: In a calendar month, by UTC.
                    format: double
                tokens:
                    type: string
                    description: Input and output, in a calendar month.
                storageBytes:
                    type: string
                    description: Of current files. With their history they may take ten times as much.
        Approval:
            type: object
            properties:
                id:
                    type: string
                runId:
                    type: string
                tool:
                    type: string
                callId:
                    type: string
                conversationId:
                    type: string
                    description: The conversation and the agent are only in lists.
                conversationTitle:
                    type: string
                agentId:
                    type: string
                agentName:
                    type: string
                subagent:
                    type: string
                    description: In lists, the subagent that asks, if one does. The conversation is the one that the user began.
                risk:
                    type: string
                    description: '`low`, `medium` or `high`.'
                target:
                    type: string
                    description: The command, the path or the URL, with credentials masked.
                destinations:
                    type: array
                    items:
                        type: string
                    description: Where it sends data.
                arguments:
                    type: string
                    description: With credentials masked, and cut at 128 KiB.
                patch:
                    type: string
                    description: A unified diff of what an edit would do. May be empty.
                asked:
                    allOf:
                        - $ref: '#/components/schemas/Decision'
                    description: Why it asks.
                always:
                    type: array
                    items:
                        $ref: '#/components/schemas/Rule'
                    description: The rules that `always` would save, for this user and agent. Empty if it is not offered.
                expiresAt:
                    type: string
                    format: date-time
            description: A tool call that waits for its user.
        ApprovalDecided:
            type: object
            properties:
                approvalId:
                    type: string
                callId:
                    type: string
                decision:
                    type: string
                    description: '`deny`, `once` or `always`.'
                reason:
                    type: string
        ApproveMcpServerRequest:
            type: object
            properties:
                config:
                    type: string
                    description: As for an agent, with one server in it.
                description:
                    type: string
                    description: Up to 500 characters.
                trusted:
                    type: boolean
                    description: Takes the server's word for which of its tools only read.
        ApprovedMcpServer:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                description:
                    type: string
                address:
                    type: string
                    description: Its URL or command line.
                config:
                    type: string
                    description: Its entry under its name, as JSON.
                trusted:
                    type: boolean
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
                contextWindow:
                    type: integer
                    description: The tokens that the model was taken to have room for. Input and output tokens together are how full it is.
                    format: int32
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
        AuditEntry:
            type: object
            properties:
                id:
                    type: string
                at:
                    type: string
                    format: date-time
                actorId:
                    type: string
                    description: Empty for a stranger, for Warren itself and for the server's shell.
                actorName:
                    type: string
                    description: As it was at the time.
                address:
                    type: string
                    description: The IP address of the request, or for a tool of the message.
                action:
                    type: string
                    description: |-
                        `login.succeed`, `.fail`; `user.create`, `.invite`, `.update`, `.reset`,
                         `.password`, `.link`, `.delete`; `group.create`, `.update`, `.delete`, `.add`,
                         `.remove`; `token.create`, `.revoke`; `agent.create`, `.fork`, `.publish`,
                         `.rollback`, `.transfer`, `.delete`, `.restore`, `.purge`, `.import`,
                         `.export`; `skill.publish`, `.remove`; `grant.set`,
                         `.revoke`; `secret.save`, `.delete`; `model.save`, `.delete`, `.default`,
                         `.terms`; `limit.set`, `.delete`; `settings.update`; `job.retry`; `key.rotate`;
                         `data.export`, `.erase`; `audit.export`; `tool.allow`, `.ask`, `.deny`;
                         `approval.decide`; `rule.create`, `.delete`; `egress.save`, `.delete`;
                         `mcp.approve`, `.withdraw`, `.restrict`, `.connect`, `.disconnect`;
                         `channel.save`, `.delete`, `.link`, `.unlink`.
                targetId:
                    type: string
                targetName:
                    type: string
                details:
                    type: object
                    additionalProperties:
                        type: string
        BuiltInTool:
            type: object
            properties:
                name:
                    type: string
                enabled:
                    type: boolean
        ChangePasswordRequest:
            type: object
            properties:
                currentPassword:
                    type: string
                newPassword:
                    type: string
        Channel:
            type: object
            properties:
                id:
                    type: string
                kind:
                    type: string
                config:
                    $ref: '#/components/schemas/ChannelConfig'
                url:
                    type: string
                    description: Where its events are posted. Empty if they come over a socket.
                status:
                    $ref: '#/components/schemas/ChannelStatus'
        ChannelConfig:
            type: object
            properties:
                name:
                    type: string
                    description: Up to 100 characters.
                settings:
                    type: object
                    additionalProperties:
                        type: string
                    description: By the names of the kind's fields, each up to 2,000 characters, or 8,000 if it has several lines. A secret that is left out is kept, unless the host changes.
                guests:
                    type: string
                    description: 'Who is admitted without having linked an account: `nobody` (the default), `members` if the kind can tell them, or `anyone`.'
                bots:
                    type: boolean
                    description: Answers other bots, for a few turns.
                addresses:
                    type: array
                    items:
                        type: string
                    description: 'Up to 50 chats that `outbound_send` may post to: `direct:ID` or `room:ID`.'
        ChannelField:
            type: object
            properties:
                name:
                    type: string
                secret:
                    type: boolean
                    description: It is sealed, and never shown again.
                required:
                    type: boolean
                multiline:
                    type: boolean
                    description: Its value has several lines.
                choices:
                    type: array
                    items:
                        type: string
                    description: If there are any, its value is one of them.
                defaultValue:
                    type: string
                    description: What an empty value stands for.
                whenField:
                    type: string
                    description: If these are set, it applies only while that other field has that value.
                whenValue:
                    type: string
                generated:
                    type: boolean
                    description: Warren makes it if it is left empty.
        ChannelKind:
            type: object
            properties:
                name:
                    type: string
                fields:
                    type: array
                    items:
                        $ref: '#/components/schemas/ChannelField'
                members:
                    type: boolean
                    description: It can tell the company's people, or a repository's collaborators, from others.
        ChannelLink:
            type: object
            properties:
                channelId:
                    type: string
                channelName:
                    type: string
                kind:
                    type: string
                agentName:
                    type: string
                keeperName:
                    type: string
                    description: Who set the channel up. They can read what passes through it, and pose as any sender.
                ownWorkspace:
                    type: boolean
                    description: Direct messages act as the caller's own account. That is always so for the keeper, and anyone else chooses.
                senderId:
                    type: string
                    description: Empty unless it is linked.
                senderName:
                    type: string
                public:
                    type: boolean
                    description: It has no private chats, so a code is made for one sender.
        ChannelStatus:
            type: object
            properties:
                state:
                    type: string
                    description: |-
                        `working`; `failing` if the last delivery failed; `stalled` if no connector has taken work that is due;
                         `stopped` if a former owner set it up; `connecting` or `disconnected` while its socket is not open.
                receivedAt:
                    type: string
                    format: date-time
                deliveredAt:
                    type: string
                    format: date-time
                failedAt:
                    type: string
                    description: The last delivery that failed, and why.
                    format: date-time
                problem:
                    type: string
                waiting:
                    type: integer
                    description: Replies in the outbox.
                    format: int32
                undelivered:
                    type: integer
                    description: Parts of replies that have been given up.
                    format: int32
                test:
                    type: string
                    description: Empty, `pending`, `passed` or `failed`.
                testProblem:
                    type: string
                connectedAt:
                    type: string
                    description: Since when its socket has been open, or why it is not.
                    format: date-time
                connectionProblem:
                    type: string
        ChatQueue:
            type: object
            properties:
                box:
                    type: string
                    description: '`inbox` for messages that have not been handled, and `outbox` for those that have not been delivered.'
                messages:
                    type: integer
                    format: int32
                oldestSeconds:
                    type: integer
                    format: int32
            description: Of all channels that have not stopped.
        CheckCallRequest:
            type: object
            properties:
                agentId:
                    type: string
                tool:
                    type: string
                arguments:
                    type: string
                    description: JSON, as a model would write it.
                conversationId:
                    type: string
                    description: Unless empty, its rules and its mode count too.
        CheckCallResponse:
            type: object
            properties:
                decision:
                    $ref: '#/components/schemas/Decision'
                risk:
                    type: string
                always:
                    type: array
                    items:
                        $ref: '#/components/schemas/Rule'
        Compacted:
            type: object
            properties:
                summary:
                    type: string
                    description: Empty for someone who may not read the agent's definition.
                keptFrom:
                    type: integer
                    description: The first event that it does not stand for.
                    format: int32
            description: From here on, the model is sent a summary in the place of earlier events.
        ConnectMcpServerRequest:
            type: object
            properties:
                agentId:
                    type: string
                name:
                    type: string
                identity:
                    type: string
                    description: As it was listed. The call is refused if the server has changed since.
                keys:
                    type: object
                    additionalProperties:
                        type: string
                    description: Values for its variables, which are saved in the caller's vault.
                signIn:
                    type: boolean
                    description: Begins OAuth instead.
        ConnectMcpServerResponse:
            type: object
            properties:
                signInUrl:
                    type: string
                    description: Where to send the browser, within 15 minutes. It is empty if the server is now connected.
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
                permissionMode:
                    type: string
                    description: The user's own mode here, which counts as far as it is stricter than the agent's. Empty is none.
                temporary:
                    type: boolean
                    description: Nothing is learned from it, and the agent can't look it up later.
                parentId:
                    type: string
                    description: Set for a subagent's, which is in no list, takes no messages and is deleted with its parent.
                subagent:
                    type: string
        CorrectMemoryRequest:
            type: object
            properties:
                agentId:
                    type: string
                entryId:
                    type: string
                text:
                    type: string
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
                permissionMode:
                    type: string
                    description: As in AgentPermissions.
                rules:
                    type: array
                    items:
                        $ref: '#/components/schemas/Rule'
                template:
                    type: string
                    description: A template's id.
                language:
                    type: string
                    description: 'Of a built-in template''s description and starter prompts: `zh`, or else English.'
                abilities:
                    type: array
                    items:
                        $ref: '#/components/schemas/NewAbility'
                    description: Up to 20.
            description: With a template, whatever is left empty is the template's, and `rules` are added to its.
        CreateChannelRequest:
            type: object
            properties:
                agentId:
                    type: string
                kind:
                    type: string
                config:
                    $ref: '#/components/schemas/ChannelConfig'
        CreateConversationRequest:
            type: object
            properties:
                agentId:
                    type: string
                title:
                    type: string
                    description: Up to 200 characters.
                permissionMode:
                    type: string
                temporary:
                    type: boolean
        CreateGrantRequest:
            type: object
            properties:
                agentId:
                    type: string
                userId:
                    type: string
                    description: Exactly one of these three.
                groupId:
                    type: string
                everyone:
                    type: boolean
                level:
                    type: string
        CreateGroupRequest:
            type: object
            properties:
                name:
                    type: string
                    description: 1 to 200 characters. Letter case does not tell names apart.
                ssoName:
                    type: string
        CreateLinkCodeRequest:
            type: object
            properties:
                channelId:
                    type: string
                ownWorkspace:
                    type: boolean
                    description: Has direct messages act as the caller's account, with its level, memory, files and secrets, all of which the keeper can then reach.
                senderName:
                    type: string
                    description: On a public channel, the caller's user name there. Nobody else can use the code.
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
        CreateRuleRequest:
            type: object
            properties:
                scope:
                    type: string
                tool:
                    type: string
                pattern:
                    type: string
                behavior:
                    type: string
                agentId:
                    type: string
                    description: In the scope `me`, limits the rule to one agent.
        CreateServiceAccountRequest:
            type: object
            properties:
                username:
                    type: string
                admin:
                    type: boolean
        CreateTemplateRequest:
            type: object
            properties:
                agentId:
                    type: string
                name:
                    type: string
                    description: Either may be empty, for the agent's own.
                description:
                    type: string
        CreateTokenRequest:
            type: object
            properties:
                userId:
                    type: string
                name:
                    type: string
                    description: 1 to 100 characters.
                scope:
                    type: string
                days:
                    type: integer
                    description: Until it expires, up to 366. Zero means 90.
                    format: int32
        CreateTokenResponse:
            type: object
            properties:
                token:
                    $ref: '#/components/schemas/Token'
                value:
                    type: string
                    description: 'Shown only now: Warren keeps its hash.'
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
        DecideApprovalRequest:
            type: object
            properties:
                approvalId:
                    type: string
                decision:
                    type: string
                    description: '`deny`, `once` or `always`.'
                reason:
                    type: string
                    description: With `deny`, what to tell the model. Up to 2,000 characters.
        DecideApprovalsRequest:
            type: object
            properties:
                runId:
                    type: string
                approvalIds:
                    type: array
                    items:
                        type: string
                    description: From 1 to 1,024.
                decision:
                    type: string
                reason:
                    type: string
        Decision:
            type: object
            properties:
                behavior:
                    type: string
                    description: '`allow`, `ask` or `deny`.'
                reason:
                    type: string
                    description: |-
                        `rule`, `mode`, `explore`, `protected_path`, `may_repeat`, `unparsed_command`,
                         `may_match_rule`, `consent`, `shares` (other people could read what it writes),
                         `planning`, `confirm` (the call is there to ask), `subagent_limit`,
                         `dont_ask`, `unattended`, or `user` for the answer to an approval.
                rule:
                    allOf:
                        - $ref: '#/components/schemas/Rule'
                    description: Null unless a rule decided.
                detail:
                    type: string
                    description: The path, command or destination that decided it. May be empty.
            description: How a tool call was judged.
        DiffDraftResponse:
            type: object
            properties:
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/FileDiff'
                nextPageToken:
                    type: string
                revision:
                    type: integer
                    description: The revision of the draft that is shown, on every page of one listing.
                    format: int32
                personalPaths:
                    type: array
                    items:
                        type: string
                    description: |-
                        The first 1,000 of the caller's personal skills, subagents and knowledge
                         files, which PublishRequest may include. On the first page only.
                publishedVersion:
                    type: integer
                    description: The version that it is compared with, or zero.
                    format: int32
        DiffRevisionResponse:
            type: object
            properties:
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/FileDiff'
                nextPageToken:
                    type: string
        DiffVersionResponse:
            type: object
            properties:
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/FileDiff'
                nextPageToken:
                    type: string
        DraftFile:
            type: object
            properties:
                path:
                    type: string
                version:
                    type: string
                    description: As in Entry.
                size:
                    type: integer
                    format: int32
                executable:
                    type: boolean
                placeholder:
                    type: boolean
                    description: It is as every new agent has it, so nobody's work is lost if it is replaced.
                text:
                    type: string
                    description: Only for `.warren/settings.json`, which the files API does not reach.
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
                    description: '`definition`, `personal` or `transcripts`.'
                readOnly:
                    type: boolean
                    description: The caller can't change, rename or delete it.
            description: A file or a folder. A folder exists while it holds a file.
        EraseDataRequest:
            type: object
            properties:
                username:
                    type: string
                    description: The caller's, as a confirmation.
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
                approvalRequested:
                    allOf:
                        - $ref: '#/components/schemas/Approval'
                    description: It waits until it is decided, or its run ends.
                approvalDecided:
                    $ref: '#/components/schemas/ApprovalDecided'
                compacted:
                    $ref: '#/components/schemas/Compacted'
                taskStarted:
                    $ref: '#/components/schemas/TaskStarted'
            description: |-
                One entry of a conversation's journal. Entries are numbered from 1 without
                 gaps. A later message may be journalled while an earlier run is still going,
                 so group events by `run_id`. Clients ignore kinds that they do not know.
        FailedJob:
            type: object
            properties:
                id:
                    type: string
                kind:
                    type: string
                    description: '`upkeep`, `learning`, `indexing` or `delivery`.'
                name:
                    type: string
                userId:
                    type: string
                    description: Empty unless it is for one workspace.
                agentId:
                    type: string
                cause:
                    type: string
                    description: A word such as `unavailable`, `model_unauthorized` or `internal`. The log has the rest.
                failures:
                    type: integer
                    format: int32
                failedAt:
                    type: string
                    format: date-time
                retriable:
                    type: boolean
                    description: False for indexing, which the next search tries again, and for delivery.
                retrying:
                    type: boolean
                    description: Whether another try has been asked for since it failed.
        Failure:
            type: object
            properties:
                reason:
                    type: string
                    description: |-
                        `no_model`, `step_limit`, `time_limit`, `repeated_call`, `empty_answer`,
                         `instructions_too_large`, `instructions_not_text`, `model_unavailable`,
                         `model_unauthorized`, `model_exhausted`, `model_overflow`, `model_rejected`,
                         `model_not_allowed`, `budget_exceeded`, `approval_expired`,
                         `storage_unavailable` or `internal`.
                message:
                    type: string
                    description: In English, with the provider's own words where there are any.
        FetchSkillRequest:
            type: object
            properties:
                url:
                    type: string
                    description: https only. That of a folder's page on GitHub or GitLab also gives the next two.
                ref:
                    type: string
                    description: A branch, a tag or a whole commit id. Empty is the default branch.
                folder:
                    type: string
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
        FinishMcpSignInRequest:
            type: object
            properties:
                state:
                    type: string
                code:
                    type: string
                iss:
                    type: string
                error:
                    type: string
        FinishMcpSignInResponse:
            type: object
            properties:
                agentId:
                    type: string
                    description: What the sign-in was begun from.
                name:
                    type: string
        FinishSsoRequest:
            type: object
            properties:
                code:
                    type: string
                state:
                    type: string
                error:
                    type: string
                    description: The provider's `error`, if it sent one in place of a code.
        ForkAgentRequest:
            type: object
            properties:
                agentId:
                    type: string
                name:
                    type: string
                    description: Empty keeps the name.
        FoundSkills:
            type: object
            properties:
                packageId:
                    type: string
                    description: Empty if there are several skills.
                folders:
                    type: array
                    items:
                        type: string
                    description: Their folders, of which to ask for one.
        GetSetupResponse:
            type: object
            properties:
                required:
                    type: boolean
                ssoName:
                    type: string
                    description: What to call the identity provider. Empty without single sign-on.
                publicUrl:
                    type: string
                    description: What links to Warren start with. Empty unless the operator has set it.
        GetUsageResponse:
            type: object
            properties:
                rows:
                    type: array
                    items:
                        $ref: '#/components/schemas/UsageRow'
                    description: Days that have usage, in order. Otherwise the 1,000 largest, by cost and then by tokens.
                total:
                    $ref: '#/components/schemas/UsageRow'
                currency:
                    type: string
        GoogleProtobufAny:
            type: object
            properties:
                '@type':
                    type: string
                    description: The type of the serialized message.
            additionalProperties: true
            description: Contains an arbitrary serialized message along with a @type that describes the type of the serialized message.
        Grant:
            type: object
            properties:
                id:
                    type: string
                subject:
                    allOf:
                        - $ref: '#/components/schemas/Subject'
                    description: Everyone means every person, and no service account.
                level:
                    type: string
                    description: '`run`, `fork` or `edit`.'
        Group:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                ssoName:
                    type: string
                    description: People whose groups claim has this value become members when they sign in.
                memberCount:
                    type: integer
                    format: int32
        Host:
            type: object
            properties:
                id:
                    type: string
                host:
                    type: string
                private:
                    type: boolean
                    description: Tools may reach it although its address is private or local.
                sandbox:
                    type: boolean
                    description: Commands may reach it, with their user's consent or an `@network` rule of the organisation.
                registry:
                    type: boolean
                    description: It is a package registry, which MCP servers in the sandbox may reach while they start.
        HttpApi:
            type: object
            properties:
                name:
                    type: string
                url:
                    type: string
                    description: What each operation's path is added to.
                headers:
                    type: object
                    additionalProperties:
                        type: string
                    description: These are sent with every call. `${NAME}` is a secret that was saved for the URL's host.
                queryParams:
                    type: object
                    additionalProperties:
                        type: string
                timeoutSeconds:
                    type: number
                    description: Zero is 120.
                    format: double
                operations:
                    type: array
                    items:
                        $ref: '#/components/schemas/HttpOperation'
        HttpApiEntry:
            type: object
            properties:
                api:
                    allOf:
                        - $ref: '#/components/schemas/HttpApi'
                    description: It has only a name if there is a problem.
                problem:
                    type: string
                version:
                    type: string
                unsetSecrets:
                    type: array
                    items:
                        type: string
                    description: The secrets that it names, and that the caller's runs would not find for its host.
                host:
                    type: string
        HttpOperation:
            type: object
            properties:
                name:
                    type: string
                method:
                    type: string
                path:
                    type: string
                    description: Such as `/invoices/{id}`.
                description:
                    type: string
                contentType:
                    type: string
                    description: The body's. Empty is JSON.
                idempotent:
                    type: boolean
                    description: The server acts only once for an `Idempotency-Key`, so a call may be sent again after a crash.
                parameters:
                    type: array
                    items:
                        $ref: '#/components/schemas/HttpParameter'
        HttpParameter:
            type: object
            properties:
                name:
                    type: string
                in:
                    type: string
                    description: '`path`, `query`, `header`, a `field` of the body, or the whole `body`.'
                required:
                    type: boolean
                description:
                    type: string
                schema:
                    type: string
                    description: A JSON Schema, as JSON. Empty is text.
                separator:
                    type: string
                    description: Joins a list in a query. Without one, the name is repeated.
                slashes:
                    type: boolean
                    description: A value in the path may have slashes, which are escaped.
        ImportItem:
            type: object
            properties:
                source:
                    type: string
                    description: In the zip, from the agent's folder. A folder's ends in a slash.
                outcome:
                    type: string
                    description: '`definition`, `personal`, `settings`, `vault`, `left_out` or `attention`.'
                target:
                    type: string
                    description: Where it is now, if that is not `source`. For `vault`, the secret's name.
                files:
                    type: integer
                    description: How many files it stands for.
                    format: int32
                reason:
                    type: string
                    description: Why, as a stable name. Empty for a plain copy.
                message:
                    type: string
                    description: The reason in English.
                detail:
                    type: string
                    description: What the reason is about, such as a rule or a parser's complaint.
            description: What became of a file, a folder or a setting.
        ImportReport:
            type: object
            properties:
                agentId:
                    type: string
                revisionId:
                    type: string
                    description: Reverting it undoes the import, but for secrets. Empty if no file changed.
                format:
                    type: string
                    description: '`warren`, `agentscope`, `qwenpaw`, `openclaw`, `claude_code` or `plain`.'
                items:
                    type: array
                    items:
                        $ref: '#/components/schemas/ImportItem'
                    description: The first 1,000.
                moreItems:
                    type: integer
                    description: How many more there are.
                    format: int32
        InspectLinkRequest:
            type: object
            properties:
                token:
                    type: string
                    description: 'From the link: `/welcome#token=<token>`.'
        InspectLinkResponse:
            type: object
            properties:
                username:
                    type: string
                invitation:
                    type: boolean
                    description: False for a password reset.
        InstallSkillRequest:
            type: object
            properties:
                agentId:
                    type: string
                packageId:
                    type: string
                folder:
                    type: string
                    description: Empty is `skills/` and the package's name.
                overwrite:
                    type: boolean
                    description: Replaces files that have been edited. They stay in the history.
        InstallSkillResponse:
            type: object
            properties:
                folder:
                    type: string
                mount:
                    type: string
                    description: '`definition` or `personal`.'
                revisionId:
                    type: string
                    description: Empty if no file changed.
        InstalledSkill:
            type: object
            properties:
                folder:
                    type: string
                origin:
                    $ref: '#/components/schemas/SkillOrigin'
                edited:
                    type: boolean
                    description: Its files have been changed since.
                newerVersion:
                    type: integer
                    description: The library's latest, if that is newer. Git is asked only by FetchSkill.
                    format: int32
                newerPackageId:
                    type: string
        InviteUserRequest:
            type: object
            properties:
                username:
                    type: string
                admin:
                    type: boolean
        KnowledgeFile:
            type: object
            properties:
                path:
                    type: string
                mount:
                    type: string
                    description: '`definition` or `personal`.'
                size:
                    type: integer
                    description: In bytes.
                    format: int32
                status:
                    type: string
                    description: |-
                        `read`; `reading`, which ends by itself; `no_text`, as for a scan or an
                         empty file; or `failed`.
                problem:
                    type: string
                    description: |-
                        What keeps some or all of it from being searched, and what to do about it.
                         A file that is `read` has one if only a part of it was.
                pages:
                    type: integer
                    description: How many pages a PDF has.
                    format: int32
                sheets:
                    type: array
                    items:
                        type: string
                    description: The names of a workbook's first 100 sheets.
                unpublished:
                    type: boolean
                    description: It is in the draft, and the published version lacks it or has other contents.
                pagesReadByModel:
                    type: integer
                    description: How many of its pages a vision model has read, or 1 for a picture. Their text may have mistakes.
                    format: int32
        LibrarySkill:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                description:
                    type: string
                ownerName:
                    type: string
                    description: Who published it first. Empty if that user has been deleted.
                keptByCaller:
                    type: boolean
                    description: The caller may publish over it and remove it.
                versions:
                    type: array
                    items:
                        $ref: '#/components/schemas/LibraryVersion'
                    description: Newest first. In a list, only the newest.
        LibraryVersion:
            type: object
            properties:
                number:
                    type: integer
                    format: int32
                packageId:
                    type: string
                note:
                    type: string
                publisherName:
                    type: string
                    description: Empty in a list, and if that user has been deleted.
                createdAt:
                    type: string
                    format: date-time
        Limit:
            type: object
            properties:
                id:
                    type: string
                subject:
                    $ref: '#/components/schemas/Subject'
                most:
                    allOf:
                        - $ref: '#/components/schemas/Amounts'
                    description: Zero is no limit.
                messagesPerMinute:
                    type: integer
                    description: Zero is no limit.
                    format: int32
                used:
                    allOf:
                        - $ref: '#/components/schemas/Amounts'
                    description: Null for everyone, except in the caller's own list.
            description: |-
                A group's or an agent's limit counts all its users together. Everyone's counts
                 each user alone, unless they have their own. All that apply must hold.
        Link:
            type: object
            properties:
                user:
                    $ref: '#/components/schemas/User'
                url:
                    type: string
                expiresAt:
                    type: string
                    format: date-time
            description: A link that works once, and is shown only now.
        LinkCode:
            type: object
            properties:
                code:
                    type: string
                message:
                    type: string
                    description: What to send, such as `/link CODE`.
        ListAbilitiesResponse:
            type: object
            properties:
                abilities:
                    type: array
                    items:
                        $ref: '#/components/schemas/Ability'
        ListAccessResponse:
            type: object
            properties:
                users:
                    type: array
                    items:
                        $ref: '#/components/schemas/Access'
                nextPageToken:
                    type: string
        ListAgentsResponse:
            type: object
            properties:
                agents:
                    type: array
                    items:
                        $ref: '#/components/schemas/Agent'
                nextPageToken:
                    type: string
        ListApprovalsResponse:
            type: object
            properties:
                approvals:
                    type: array
                    items:
                        $ref: '#/components/schemas/Approval'
                nextPageToken:
                    type: string
        ListAuditResponse:
            type: object
            properties:
                entries:
                    type: array
                    items:
                        $ref: '#/components/schemas/AuditEntry'
                nextPageToken:
                    type: string
        ListBinResponse:
            type: object
            properties:
                agents:
                    type: array
                    items:
                        $ref: '#/components/schemas/Agent'
                nextPageToken:
                    type: string
        ListBuiltInToolsResponse:
            type: object
            properties:
                tools:
                    type: array
                    items:
                        $ref: '#/components/schemas/BuiltInTool'
        ListChannelKindsResponse:
            type: object
            properties:
                kinds:
                    type: array
                    items:
                        $ref: '#/components/schemas/ChannelKind'
        ListChannelLinksResponse:
            type: object
            properties:
                links:
                    type: array
                    items:
                        $ref: '#/components/schemas/ChannelLink'
                nextPageToken:
                    type: string
        ListChannelsResponse:
            type: object
            properties:
                channels:
                    type: array
                    items:
                        $ref: '#/components/schemas/Channel'
        ListConversationsResponse:
            type: object
            properties:
                conversations:
                    type: array
                    items:
                        $ref: '#/components/schemas/Conversation'
                nextPageToken:
                    type: string
        ListDraftFilesResponse:
            type: object
            properties:
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/DraftFile'
                nextPageToken:
                    type: string
                revision:
                    type: integer
                    description: The same on every page of one listing.
                    format: int32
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
        ListGrantsResponse:
            type: object
            properties:
                grants:
                    type: array
                    items:
                        $ref: '#/components/schemas/Grant'
        ListGroupsResponse:
            type: object
            properties:
                groups:
                    type: array
                    items:
                        $ref: '#/components/schemas/Group'
                nextPageToken:
                    type: string
        ListHostsResponse:
            type: object
            properties:
                hosts:
                    type: array
                    items:
                        $ref: '#/components/schemas/Host'
        ListHttpApisResponse:
            type: object
            properties:
                entries:
                    type: array
                    items:
                        $ref: '#/components/schemas/HttpApiEntry'
        ListInstalledSkillsResponse:
            type: object
            properties:
                skills:
                    type: array
                    items:
                        $ref: '#/components/schemas/InstalledSkill'
        ListKnowledgeResponse:
            type: object
            properties:
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/KnowledgeFile'
                nextPageToken:
                    type: string
        ListLibraryResponse:
            type: object
            properties:
                skills:
                    type: array
                    items:
                        $ref: '#/components/schemas/LibrarySkill'
                nextPageToken:
                    type: string
        ListLimitsResponse:
            type: object
            properties:
                limits:
                    type: array
                    items:
                        $ref: '#/components/schemas/Limit'
                nextPageToken:
                    type: string
                currency:
                    type: string
        ListMcpConnectionsResponse:
            type: object
            properties:
                connections:
                    type: array
                    items:
                        $ref: '#/components/schemas/McpConnection'
        ListMembersResponse:
            type: object
            properties:
                members:
                    type: array
                    items:
                        $ref: '#/components/schemas/Member'
                nextPageToken:
                    type: string
        ListMemoryResponse:
            type: object
            properties:
                entries:
                    type: array
                    items:
                        $ref: '#/components/schemas/MemoryEntry'
        ListModelsResponse:
            type: object
            properties:
                models:
                    type: array
                    items:
                        $ref: '#/components/schemas/Model'
                    description: Those that chat.
                embeddingModels:
                    type: array
                    items:
                        $ref: '#/components/schemas/Model'
                    description: Only admins get these. There are two only if one comes from `--embedding-model`.
        ListMyLimitsResponse:
            type: object
            properties:
                limits:
                    type: array
                    items:
                        $ref: '#/components/schemas/Limit'
                currency:
                    type: string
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
        ListRulesResponse:
            type: object
            properties:
                rules:
                    type: array
                    items:
                        $ref: '#/components/schemas/Rule'
        ListSandboxServicesResponse:
            type: object
            properties:
                services:
                    type: array
                    items:
                        $ref: '#/components/schemas/SandboxServiceStatus'
        ListSecretsResponse:
            type: object
            properties:
                secrets:
                    type: array
                    items:
                        $ref: '#/components/schemas/Secret'
        ListSkillsResponse:
            type: object
            properties:
                skills:
                    type: array
                    items:
                        $ref: '#/components/schemas/Skill'
        ListSubagentsResponse:
            type: object
            properties:
                subagents:
                    type: array
                    items:
                        $ref: '#/components/schemas/Subagent'
        ListTemplatesResponse:
            type: object
            properties:
                templates:
                    type: array
                    items:
                        $ref: '#/components/schemas/Template'
        ListTokensResponse:
            type: object
            properties:
                tokens:
                    type: array
                    items:
                        $ref: '#/components/schemas/Token'
        ListToolsResponse:
            type: object
            properties:
                tools:
                    type: array
                    items:
                        $ref: '#/components/schemas/Tool'
                sandbox:
                    $ref: '#/components/schemas/SandboxStatus'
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
        ListVersionsResponse:
            type: object
            properties:
                versions:
                    type: array
                    items:
                        $ref: '#/components/schemas/Version'
                nextPageToken:
                    type: string
        ListWorkspacesResponse:
            type: object
            properties:
                workspaces:
                    type: array
                    items:
                        $ref: '#/components/schemas/Workspace'
                nextPageToken:
                    type: string
        LoginRequest:
            type: object
            properties:
                username:
                    type: string
                password:
                    type: string
        McpCatalogue:
            type: object
            properties:
                servers:
                    type: array
                    items:
                        $ref: '#/components/schemas/ApprovedMcpServer'
                catalogueOnly:
                    type: boolean
        McpConnection:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                host:
                    type: string
                createdAt:
                    type: string
                    format: date-time
        McpServer:
            type: object
            properties:
                name:
                    type: string
                state:
                    type: string
                    description: '`untested`, `ready`, `failed`, `sign_in`, `unset`, `forbidden` or `invalid`.'
                problem:
                    type: string
                host:
                    type: string
                    description: The origin that it reaches and its secrets are saved for. For a program it is `https://sandbox.invalid`.
                program:
                    type: boolean
                    description: Whether it is a program, which runs in the sandbox.
                address:
                    type: string
                    description: Its URL or command line, without keys.
                disabled:
                    type: boolean
                approved:
                    type: boolean
                    description: Whether it is in the catalogue, and whether its read-only hints count.
                trusted:
                    type: boolean
                hasKeys:
                    type: boolean
                    description: Whether keys are written in `tools.json` itself.
                tools:
                    type: array
                    items:
                        $ref: '#/components/schemas/McpTool'
                unset:
                    type: array
                    items:
                        type: string
                    description: The variables that no secret fills.
                offered:
                    type: array
                    items:
                        type: string
                    description: The variables for which the caller has a secret that is not used until they connect.
                connectionId:
                    type: string
                    description: The caller's connection, if they have one.
                identity:
                    type: string
                    description: Changes whenever where it leads, or what it is sent, does.
        McpServers:
            type: object
            properties:
                servers:
                    type: array
                    items:
                        $ref: '#/components/schemas/McpServer'
                version:
                    type: string
                    description: Of `tools.json`, or empty if there is none.
                problem:
                    type: string
                    description: Why `tools.json` can't be read, if it can't. Runs fail until that is put right.
        McpTool:
            type: object
            properties:
                name:
                    type: string
                    description: The server's own name for it.
                fullName:
                    type: string
                    description: The one that models and rules know it by.
                description:
                    type: string
                    description: Up to 300 characters of it.
                enabled:
                    type: boolean
                readOnly:
                    type: boolean
                    description: The server's claim.
        Member:
            type: object
            properties:
                user:
                    $ref: '#/components/schemas/Subject'
                fromSso:
                    type: boolean
                    description: The membership follows the identity provider.
        MemoryEntry:
            type: object
            properties:
                id:
                    type: string
                text:
                    type: string
                date:
                    type: string
                    description: |-
                        The day on which it was learned, as YYYY-MM-DD, and where. That conversation
                         may have been deleted. Both are empty for one that was written by hand.
                conversationId:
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
                    description: For an embedding model, that it is the one in use.
                fromFlag:
                    type: boolean
                    description: It comes from a flag and the environment, and can't be changed here.
                config:
                    $ref: '#/components/schemas/ModelConfig'
                hasKey:
                    type: boolean
                    description: The key itself is never returned.
                terms:
                    $ref: '#/components/schemas/ModelTerms'
                allowed:
                    type: boolean
                    description: The caller may use it.
                vision:
                    type: boolean
                    description: It reads scans and pictures. Only admins are told.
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
                embeds:
                    type: boolean
                    description: |-
                        It is an embedding model, which serves search and never chats. There can be
                         one, and a profile stays what it was made as.
        ModelTerms:
            type: object
            properties:
                inputPrice:
                    type: number
                    description: For a million tokens, in the installation's currency.
                    format: double
                outputPrice:
                    type: number
                    format: double
                cacheReadPrice:
                    type: number
                    description: Zero means the input price.
                    format: double
                cacheWritePrice:
                    type: number
                    format: double
                restricted:
                    type: boolean
                    description: Only members of `group_ids` may use the model. With no group, nobody may.
                groupIds:
                    type: array
                    items:
                        type: string
        ModelTest:
            type: object
            properties:
                ok:
                    type: boolean
                    description: The model called the tool as asked, or sent the vectors.
                problem:
                    type: string
                    description: |-
                        What went wrong and how to fix it, in English. It may be set when `ok` is,
                         for a fault that will show only later.
                contextWindow:
                    type: integer
                    description: Zero when the provider does not tell.
                    format: int32
                dimensions:
                    type: integer
                    description: The length of an embedding model's vectors.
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
        NewAbility:
            type: object
            properties:
                kind:
                    type: string
                    description: '`skill` or `subagent`.'
                name:
                    type: string
                    description: Up to 64 characters. It is stored in lower case, with hyphens between its words.
                description:
                    type: string
                    description: When to use it, in up to 1,024 characters.
                instructions:
                    type: string
            description: A skill or a subagent that is to be written.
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
                         `compaction_failed`: no summary could be made, so nothing was left out.
                message:
                    type: string
            description: Something that Warren did about a problem.
        OpenApiOffer:
            type: object
            properties:
                operation:
                    $ref: '#/components/schemas/HttpOperation'
                problem:
                    type: string
                    description: Why it can't be a tool, if so.
                notes:
                    type: array
                    items:
                        type: string
                    description: What was left out of it.
        OpenApiReading:
            type: object
            properties:
                api:
                    allOf:
                        - $ref: '#/components/schemas/HttpApi'
                    description: It has no operations, and its URL is empty if the file names no host.
                offers:
                    type: array
                    items:
                        $ref: '#/components/schemas/OpenApiOffer'
                notes:
                    type: array
                    items:
                        type: string
        Part:
            type: object
            properties:
                text:
                    type: string
                reasoning:
                    type: string
                toolCall:
                    $ref: '#/components/schemas/ToolCall'
                toolOutput:
                    allOf:
                        - $ref: '#/components/schemas/ToolOutput'
                    description: Only in previews.
        PasswordReset:
            type: object
            properties:
                at:
                    type: string
                    format: date-time
                by:
                    type: string
                    description: The admin's username. Empty if it was done from the server's shell.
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
        Prompt:
            type: object
            properties:
                system:
                    type: string
                messages:
                    type: array
                    items:
                        $ref: '#/components/schemas/PromptMessage'
                    description: The latest, up to 2 MiB.
                tools:
                    type: array
                    items:
                        type: string
                    description: The names of the tools on offer.
                concealed:
                    type: boolean
                    description: Whether what comes from the agent's definition is left out.
                omitted:
                    type: integer
                    description: How many earlier messages are in the prompt, but not here.
                    format: int32
        PromptMessage:
            type: object
            properties:
                role:
                    type: string
                    description: '`user`, `assistant` or `tool`.'
                text:
                    type: string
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
                embeds:
                    type: boolean
                    description: It has embedding models, and a good one of those. The latter may be empty.
                suggestedEmbeddingModel:
                    type: string
        PublishRequest:
            type: object
            properties:
                agentId:
                    type: string
                note:
                    type: string
                    description: Up to 2,000 characters.
                revision:
                    type: integer
                    description: Unless zero, publishing fails with 412 `draft_changed` if the draft has moved on from it.
                    format: int32
                personalPaths:
                    type: array
                    items:
                        type: string
                    description: Personal files to move into the definition first.
                publishedVersion:
                    type: integer
                    description: Unless zero, it fails likewise if someone has published or rolled back since this version.
                    format: int32
        PublishSkillRequest:
            type: object
            properties:
                agentId:
                    type: string
                folder:
                    type: string
                    description: Such as `skills/weekly-report`.
                note:
                    type: string
                    description: Up to 2,000 characters.
        PushDraftResponse:
            type: object
            properties:
                revision:
                    type: integer
                    format: int32
        ReadOpenApiRequest:
            type: object
            properties:
                agentId:
                    type: string
                content:
                    type: string
                    description: JSON or YAML, of up to 5 MiB and 2,000 operations.
                    format: bytes
        RedeemLinkRequest:
            type: object
            properties:
                token:
                    type: string
                password:
                    type: string
        Report:
            type: object
            properties:
                taskId:
                    type: string
                subagent:
                    type: string
                status:
                    type: string
                    description: '`completed` or `failed`.'
        RestrictMcpServersRequest:
            type: object
            properties:
                catalogueOnly:
                    type: boolean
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
                    description: Empty if that user has been deleted.
                runId:
                    type: string
                    description: Set when the agent made the change.
                reason:
                    type: string
                    description: |-
                        `create`, `write`, `delete`, `move`, `revert`, `settings`, `fork`, `publish`,
                         `import`, `install`, `sync`, `memory`, the name of the tool that the agent called,
                         or for what it did in the background `learning`, `consolidation` or `archive`.
                createdAt:
                    type: string
                    format: date-time
        Rule:
            type: object
            properties:
                tool:
                    type: string
                    description: A tool's name, with `*` as a wildcard, or `@read`, `@write` or `@network`.
                pattern:
                    type: string
                    description: Such as `git commit:*`, `docs/**`, `example.com` or `environment=prod*`. Empty matches every call.
                behavior:
                    type: string
                    description: '`allow`, `ask` or `deny`.'
                id:
                    type: string
                    description: The rest is never read from a request. An agent's rule has no id.
                source:
                    type: string
                    description: |-
                        `organisation`, `agent`, `user` or `conversation`. Of an agent's rule, a caller
                         who has only `run` is told nothing else.
                agentId:
                    type: string
                    description: The agent that a user's rule is limited to, if any.
                agentName:
                    type: string
            description: A permission rule.
        Run:
            type: object
            properties:
                id:
                    type: string
                conversationId:
                    type: string
                status:
                    type: string
                    description: '`queued`, `running`, `awaiting_approval`, `waiting`, `completed`, `failed` or `cancelled`.'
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
        RunQueue:
            type: object
            properties:
                state:
                    type: string
                    description: |-
                        `running`, `queued` for a runner, `behind` an earlier run of its conversation, waiting for an
                         `approval`, a `subagent` or a `model`, or `delayed` by an outage or a failure.
                runs:
                    type: integer
                    format: int32
                oldestSeconds:
                    type: integer
                    description: The longest wait for a runner if they are queued, and otherwise the age of the oldest.
                    format: int32
        RunStarted:
            type: object
            properties: {}
            description: The run left the queue.
        RunnerStatus:
            type: object
            properties:
                id:
                    type: string
                    description: New at each start.
                host:
                    type: string
                version:
                    type: string
                startedAt:
                    type: string
                    format: date-time
                alive:
                    type: boolean
                    description: False once its heartbeats have stopped. It is listed until another runner has taken over.
                runs:
                    type: integer
                    format: int32
                maxRuns:
                    type: integer
                    format: int32
        SandboxServiceStatus:
            type: object
            properties:
                address:
                    type: string
                reachable:
                    type: boolean
                    description: If not, the rest is empty.
                driver:
                    type: string
                ready:
                    type: boolean
                    description: Whether it can make sandboxes, why not, and what puts that right.
                reason:
                    type: string
                fix:
                    type: string
                sandboxes:
                    type: integer
                    format: int32
                maxSandboxes:
                    type: integer
                    format: int32
        SandboxStatus:
            type: object
            properties:
                ready:
                    type: boolean
                driver:
                    type: string
                    description: '`bubblewrap`, `docker`, `kubernetes`, or empty.'
                reason:
                    type: string
                    description: Why it is not ready, in English. This and the fix are for admins only.
                fix:
                    type: string
                    description: The one command, or flag, that fixes it.
                images:
                    type: array
                    items:
                        type: string
                    description: The images that agents may use, of which the first is the default. Empty on bubblewrap, where images don't apply.
        SaveHostRequest:
            type: object
            properties:
                host:
                    type: string
                    description: |-
                        A name or an address, with a scheme and a port if need be. One that is only
                         `private` may also be `*.example.com` or a network such as `10.1.0.0/16`.
                private:
                    type: boolean
                sandbox:
                    type: boolean
                registry:
                    type: boolean
        SaveHttpApiRequest:
            type: object
            properties:
                agentId:
                    type: string
                api:
                    $ref: '#/components/schemas/HttpApi'
                version:
                    type: string
                    description: That of the entry to replace. Empty adds one.
        SaveHttpApiResponse:
            type: object
            properties:
                movedSecrets:
                    type: array
                    items:
                        type: string
                    description: The names of the secrets that were made of keys in it.
        SaveSecretRequest:
            type: object
            properties:
                scope:
                    type: string
                name:
                    type: string
                    description: |-
                        Up to 100 letters, digits and underscores, stored in capitals. A user's own
                         `MODEL_KEY` replaces the organisation's key for the models at its host.
                host:
                    type: string
                    description: A host name, which means https, or a URL, of which the path is dropped.
                value:
                    type: string
                    description: Up to 16 KiB.
                sendAs:
                    type: string
        SaveWebSearchRequest:
            type: object
            properties:
                provider:
                    type: string
                url:
                    type: string
                    description: SearXNG needs one. For Brave, empty is its own.
                apiKey:
                    type: string
                    description: Brave needs one. Empty keeps the one that was saved for the same host.
        SavedChannel:
            type: object
            properties:
                id:
                    type: string
                url:
                    type: string
                secrets:
                    type: object
                    additionalProperties:
                        type: string
                    description: The secrets that Warren has just made, by field. They are shown only now.
        SearchAgentNamesResponse:
            type: object
            properties:
                agents:
                    type: array
                    items:
                        $ref: '#/components/schemas/Subject'
        SearchDirectoryResponse:
            type: object
            properties:
                subjects:
                    type: array
                    items:
                        $ref: '#/components/schemas/Subject'
        SearchHit:
            type: object
            properties:
                path:
                    type: string
                line:
                    type: integer
                    description: Counted from 1.
                    format: int32
                text:
                    type: string
                    description: |-
                        The line, or the 600 bytes of it that match best. For a hit by meaning, the
                         passage that starts on the line.
                page:
                    type: integer
                    description: The page of a PDF, counted from 1 as in a viewer. Otherwise zero.
                    format: int32
                sheet:
                    type: string
                    description: The sheet of a workbook. Otherwise empty.
        SearchResponse:
            type: object
            properties:
                hits:
                    type: array
                    items:
                        $ref: '#/components/schemas/SearchHit'
                    description: The best first. A file may have several.
                partial:
                    type: boolean
                    description: Some text was not searched.
                unsearched:
                    type: array
                    items:
                        $ref: '#/components/schemas/UnsearchedFile'
                    description: Up to 10 of the files that have such text.
        Secret:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                host:
                    type: string
                    description: The only place that it is ever sent, such as `https://api.github.com`.
                updatedAt:
                    type: string
                    format: date-time
                sendAs:
                    type: string
                    description: |-
                        Grants it to commands: the sandbox's proxy adds it to their requests for its host.
                         `bearer`, `basic` (for git; the value is `user:password` or a token), or the name of
                         a header. Empty grants nothing. The organisation's is granted to MCP servers and HTTP tools too.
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
        SetLimitRequest:
            type: object
            properties:
                userId:
                    type: string
                    description: Exactly one of these four.
                groupId:
                    type: string
                agentId:
                    type: string
                everyone:
                    type: boolean
                most:
                    $ref: '#/components/schemas/Amounts'
                messagesPerMinute:
                    type: integer
                    format: int32
        SetVisionModelRequest:
            type: object
            properties:
                modelId:
                    type: string
                    description: Empty means none.
        Settings:
            type: object
            properties:
                conversationDays:
                    type: integer
                    description: From a conversation's last message until it is deleted.
                    format: int32
                historyDays:
                    type: integer
                    description: For which changes to files can be undone, and earlier versions rolled back to.
                    format: int32
                auditDays:
                    type: integer
                    format: int32
                currency:
                    type: string
                    description: What prices are in, as three capitals. Changing it converts nothing.
                sandboxScope:
                    type: string
                    description: |-
                        What shares a sandbox: a `conversation`, a `workspace` (one user with one agent),
                         all of a `user`, all users of an `agent`, or everyone (`global`). The last two get no personal files.
                pipMirror:
                    type: string
                    description: 'The index that pip and uv use in sandboxes, and npm''s registry: a URL at a listed host, or empty.'
                npmMirror:
                    type: string
            description: Days go up to 36,500, and zero keeps for ever.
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
        Sketch:
            type: object
            properties:
                name:
                    type: string
                description:
                    type: string
                instructions:
                    type: string
                starterPrompts:
                    type: array
                    items:
                        type: string
                abilities:
                    type: array
                    items:
                        $ref: '#/components/schemas/NewAbility'
        SketchAgentRequest:
            type: object
            properties:
                wish:
                    type: string
                    description: What the agent is for, in up to 4,000 characters.
                modelId:
                    type: string
                    description: Empty means the caller's default model.
        Skill:
            type: object
            properties:
                name:
                    type: string
                description:
                    type: string
                problem:
                    type: string
                    description: What is wrong with its file, or had to be guessed. Empty if nothing.
                usable:
                    type: boolean
                    description: False if the problem keeps the agent from using it.
                path:
                    type: string
                mount:
                    type: string
                    description: '`definition` or `personal`.'
                callable:
                    type: boolean
                    description: Whether a message can call it, as `/name`.
                uses:
                    type: integer
                    description: How often it was loaded for the caller, and when last. That is null if never.
                    format: int32
                usedAt:
                    type: string
                    format: date-time
        SkillFile:
            type: object
            properties:
                path:
                    type: string
                size:
                    type: integer
                    format: int32
                executable:
                    type: boolean
        SkillOrigin:
            type: object
            properties:
                source:
                    type: string
                    description: '`library`, `git` or `zip`.'
                skillId:
                    type: string
                    description: For the library.
                version:
                    type: integer
                    format: int32
                url:
                    type: string
                    description: For git. `ref` is what was asked for, and `commit` what that was then.
                ref:
                    type: string
                commit:
                    type: string
                folder:
                    type: string
                digest:
                    type: string
                    description: The same for any two packages with the same files.
            description: Where a skill came from.
        SkillPackage:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                    description: That of the folder that it is installed in.
                description:
                    type: string
                problem:
                    type: string
                    description: As in Skill.
                origin:
                    $ref: '#/components/schemas/SkillOrigin'
                files:
                    type: array
                    items:
                        $ref: '#/components/schemas/SkillFile'
        SsoRedirect:
            type: object
            properties:
                url:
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
        Subagent:
            type: object
            properties:
                name:
                    type: string
                description:
                    type: string
                problem:
                    type: string
                    description: These four are as for a skill.
                usable:
                    type: boolean
                path:
                    type: string
                mount:
                    type: string
        Subject:
            type: object
            properties:
                kind:
                    type: string
                    description: '`user`, `service`, `group`, `agent` or `everyone`.'
                id:
                    type: string
                    description: Empty for everyone.
                name:
                    type: string
                detail:
                    type: string
                    description: A person's display name, or the username of an agent's owner. May be empty.
            description: Whom or what a grant or a limit is for.
        SwitchAbilityRequest:
            type: object
            properties:
                agentId:
                    type: string
                path:
                    type: string
                enabled:
                    type: boolean
        SwitchBuiltInToolsRequest:
            type: object
            properties:
                agentId:
                    type: string
                names:
                    type: array
                    items:
                        type: string
                enabled:
                    type: boolean
        System:
            type: object
            properties:
                version:
                    type: string
                    description: The version of the gateway that answered.
                runners:
                    type: array
                    items:
                        $ref: '#/components/schemas/RunnerStatus'
                queues:
                    type: array
                    items:
                        $ref: '#/components/schemas/RunQueue'
                    description: One for every state.
                failedJobs:
                    type: array
                    items:
                        $ref: '#/components/schemas/FailedJob'
                    description: 'At most 100: the installation''s, and then the latest of single workspaces.'
                failedJobCount:
                    type: integer
                    format: int32
                chatQueues:
                    type: array
                    items:
                        $ref: '#/components/schemas/ChatQueue'
        TaskStarted:
            type: object
            properties:
                callId:
                    type: string
                taskId:
                    type: string
                    description: The conversation in which it works, whose events can be read like any other's.
                subagent:
                    type: string
                label:
                    type: string
                decision:
                    $ref: '#/components/schemas/Decision'
            description: A call has given work to a subagent.
        Template:
            type: object
            properties:
                id:
                    type: string
                    description: A built-in one's is a name, such as `data-analyst`.
                name:
                    type: string
                description:
                    type: string
                builtIn:
                    type: boolean
        TestMcpServerRequest:
            type: object
            properties:
                agentId:
                    type: string
                name:
                    type: string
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
        TestWebSearchRequest:
            type: object
            properties:
                provider:
                    type: string
                url:
                    type: string
                apiKey:
                    type: string
            description: The fields are as for saving.
        Token:
            type: object
            properties:
                id:
                    type: string
                name:
                    type: string
                scope:
                    type: string
                    description: |-
                        Each includes those before it: `read` changes nothing, `chat` may also talk to
                         agents, `write` may do what a member can, and `admin` what an admin can.
                createdAt:
                    type: string
                    format: date-time
                expiresAt:
                    type: string
                    format: date-time
                lastUsedAt:
                    type: string
                    description: To within an hour. Null if it has never been used.
                    format: date-time
        Tool:
            type: object
            properties:
                name:
                    type: string
                description:
                    type: string
                schema:
                    type: string
                    description: The JSON Schema of its arguments.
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
        ToolOutput:
            type: object
            properties:
                callId:
                    type: string
                text:
                    type: string
            description: More of what a running command has printed. The call's result replaces it.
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
                hidden:
                    type: boolean
                    description: The result drew on a definition that the caller may not see, so `text` is empty.
                decision:
                    allOf:
                        - $ref: '#/components/schemas/Decision'
                    description: Null if it is on the call's `tool_started`, or the call was never judged.
            description: Every tool call gets exactly one.
        ToolStarted:
            type: object
            properties:
                callId:
                    type: string
                decision:
                    $ref: '#/components/schemas/Decision'
            description: A call that acts outside the workspace is about to run.
        TransferAgentRequest:
            type: object
            properties:
                agentId:
                    type: string
                userId:
                    type: string
        UnsearchedFile:
            type: object
            properties:
                path:
                    type: string
                problem:
                    type: string
                    description: Why some or all of it was not searched.
        UpdateAbilityTextRequest:
            type: object
            properties:
                agentId:
                    type: string
                path:
                    type: string
                description:
                    type: string
                instructions:
                    type: string
                version:
                    type: string
                    description: The change fails with 412 `file_changed` if the file's is another.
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
                etag:
                    type: string
                    description: Unless empty, the change fails with 412 `agent_changed` if the agent's is another.
                permissions:
                    allOf:
                        - $ref: '#/components/schemas/AgentPermissions'
                    description: Replaces the mode and all the rules.
        UpdateChannelRequest:
            type: object
            properties:
                agentId:
                    type: string
                channelId:
                    type: string
                config:
                    $ref: '#/components/schemas/ChannelConfig'
                renewSecrets:
                    type: boolean
                    description: Keeps none of its secrets.
        UpdateConversationRequest:
            type: object
            properties:
                conversationId:
                    type: string
                title:
                    type: string
                permissionMode:
                    type: string
        UpdateGroupRequest:
            type: object
            properties:
                groupId:
                    type: string
                name:
                    type: string
                ssoName:
                    type: string
        UpdateMcpServerRequest:
            type: object
            properties:
                agentId:
                    type: string
                name:
                    type: string
                enableTools:
                    $ref: '#/components/schemas/UpdateMcpServerRequest_Choice'
                disabled:
                    type: boolean
                moveKeys:
                    type: boolean
                    description: Rewrites the entry with variables in the place of its keys, which go to the agent's vault.
                version:
                    type: string
        UpdateMcpServerRequest_Choice:
            type: object
            properties:
                names:
                    type: array
                    items:
                        type: string
                    description: Empty is every tool, those that the server adds later too.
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
        UpdateSettingsRequest:
            type: object
            properties:
                conversationDays:
                    type: integer
                    format: int32
                historyDays:
                    type: integer
                    format: int32
                auditDays:
                    type: integer
                    format: int32
                currency:
                    type: string
                sandboxScope:
                    type: string
                pipMirror:
                    type: string
                npmMirror:
                    type: string
        UpdateUserRequest:
            type: object
            properties:
                userId:
                    type: string
                username:
                    type: string
                admin:
                    type: boolean
                disabled:
                    type: boolean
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
            description: Tokens, as the provider counted them, or estimated if it did not.
        UsageRow:
            type: object
            properties:
                key:
                    type: string
                    description: A day as `2026-01-31`, or an id. Empty in a total.
                name:
                    type: string
                    description: Empty for a day, and for what has been deleted.
                calls:
                    type: string
                inputTokens:
                    type: string
                    description: The whole prompts, cached or not.
                cacheReadTokens:
                    type: string
                cacheWriteTokens:
                    type: string
                outputTokens:
                    type: string
                cost:
                    type: number
                    description: At the prices that the models had at the time.
                    format: double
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
                displayName:
                    type: string
                    description: From single sign-on. May be empty.
                service:
                    type: boolean
                    description: A service account.
                status:
                    type: string
                    description: '`active`, `disabled`, or `invited` while there is no way to sign in but a link.'
                hasPassword:
                    type: boolean
                hasSso:
                    type: boolean
                    description: Linked to single sign-on.
                passwordReset:
                    allOf:
                        - $ref: '#/components/schemas/PasswordReset'
                    description: The latest reset by an admin, or null.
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
                report:
                    allOf:
                        - $ref: '#/components/schemas/Report'
                    description: Set when no person wrote it, and the text is the answer of a task in the background.
            description: The first event of every run.
        Version:
            type: object
            properties:
                number:
                    type: integer
                    format: int32
                note:
                    type: string
                publisherName:
                    type: string
                    description: Empty if that user has been deleted.
                createdAt:
                    type: string
                    format: date-time
                restores:
                    type: integer
                    description: The version that this one rolled back to, or zero.
                    format: int32
        WatchEventsResponse:
            type: object
            properties:
                event:
                    $ref: '#/components/schemas/Event'
                preview:
                    $ref: '#/components/schemas/Preview'
        WebSearch:
            type: object
            properties:
                provider:
                    type: string
                    description: '`searxng` or `brave`.'
                url:
                    type: string
        WebSearchTest:
            type: object
            properties:
                problem:
                    type: string
                    description: Empty if the search worked.
                titles:
                    type: array
                    items:
                        type: string
                    description: Of the first few results.
        Workspace:
            type: object
            properties:
                agentId:
                    type: string
                agentName:
                    type: string
                lost:
                    type: boolean
                    description: |-
                        The agent is no longer shared with the caller, or has been deleted. Their
                         conversations and files can still be read, exported and erased.
                conversationCount:
                    type: integer
                    format: int32
                fileBytes:
                    type: string
tags:
    - name: AccountService
      description: The caller's own account.
    - name: AgentService
      description: Agents. An agent's instructions are its `AGENTS.md`, in the files API.
    - name: ApprovalService
      description: Tool calls that wait for the caller. A run goes on once all of its are decided.
    - name: AuditExportService
      description: The audit log as a file. Admins only.
    - name: AuditService
      description: Who did what, when and from where. It holds nothing that was said or written. Admins only.
    - name: AuthService
      description: |-
        Signing in and out. These are the only calls that need no access token.

         Every call that answers with credentials also sets the refresh token, in an
         HttpOnly cookie.
    - name: BuilderService
      description: |-
        A draft's files as a form sees them. Each change leaves the rest of its file as it
         was. All but SketchAgent need `edit`.
    - name: BundleService
      description: An agent as a zip of files.
    - name: ChannelLinkService
      description: Who the caller is in chats.
    - name: ChannelService
      description: The ways to reach an agent from a chat. All but the first call are for its owner.
    - name: ConversationService
      description: Conversations and their runs. Only the person who started a conversation can see it.
    - name: DataExportService
      description: The caller's own data as a file.
    - name: DataService
      description: The caller's own conversations and files, which they keep when they lose an agent.
    - name: DraftService
      description: What `warren workspace sync` reads. Editors only.
    - name: EgressService
      description: Where tools may connect to, besides public addresses for `web_fetch`. Admins only.
    - name: FileService
      description: |-
        The bytes of files in the caller's workspace. Each segment of `path` is
         percent-encoded, and the slashes between them are not.
    - name: GrantService
      description: Who may use an agent. Owner only.
    - name: GroupService
      description: Groups of users, for grants, models and limits. Admins only.
    - name: HttpToolService
      description: The entries under `httpTools` in an agent's `tools.json`. An edit leaves the rest of the file as it was.
    - name: LearningService
      description: What an agent knows and can do, read from the files that the caller may see.
    - name: LibraryService
      description: |-
        The organisation's skills, which every user can read. A skill is installed from
         a package, which never changes: a version in the library, or what the caller
         has fetched from git or uploaded.
    - name: McpCatalogueService
      description: The servers that admins have approved, of which there are at most 200.
    - name: McpConnectionService
      description: The servers that the caller lets act as them. No API token can connect one.
    - name: McpServerService
      description: |-
        An agent's MCP servers, which are the entries under `mcpServers` in its
         `tools.json`. Each change edits that file and leaves the rest of it as it was.
    - name: ModelService
      description: 'Model profiles: the models that people can choose from.'
    - name: RuleService
      description: |-
        Rules other than an agent's, which are in its definition. `scope` is `me`, the id
         of one of the caller's conversations, or `organisation`, which anyone may read and
         admins change.
    - name: SearchService
      description: Search in the caller's workspace.
    - name: SecretService
      description: |-
        The vault. A value goes in and is used, but never comes out. `scope` is
         `organisation` for admins, `me`, or the id of an agent that the caller may edit.
    - name: SettingsService
      description: What holds for the whole installation. Admins only.
    - name: SkillFileService
      description: The bytes of packages.
    - name: SystemService
      description: What the installation is doing, in counts and ids. Admins only.
    - name: TemplateService
      description: Definitions that anyone may start an agent from, with `template` in CreateAgent.
    - name: TokenService
      description: |-
        API tokens, which programs send as `Authorization: Bearer`. `user_id` is `me`
         or an id. Admins may list and revoke anyone's, and create a service account's.
    - name: ToolService
      description: What agents can call.
    - name: UsageService
      description: What models have been used for, and the limits on that.
    - name: UserService
      description: |-
        Everyone's accounts. Admins only. A change that would leave no admin who can
         sign in fails with `last_admin`.
    - name: VersionService
      description: |-
        Published versions. Editors work on the draft, and everyone else gets the
         latest version. Every call needs `edit`.
    - name: WatchService
      description: Following a conversation as it happens.
    - name: WebSearchService
      description: The provider behind `web_search`. Without one, agents don't have that tool. Admins only.
    - name: WorkspaceService
      description: The shape and the history of the caller's workspace.
