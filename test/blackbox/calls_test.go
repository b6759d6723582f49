package blackbox

import (
	"net/http"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"warren/test/warrentest"
)

// need is what a call asks of its caller. From kept on, it is a level with the agent.
type need int

const (
	nothing need = iota
	aUser
	anAdmin
	kept
	run
	fork
	edit
	own
)

// call is one way to make an RPC, and who may.
type call struct {
	rpc  protoreflect.Name
	need need
	// with has pairs of a placeholder of the route and what replaces it, or of "" and a query.
	with []string
	body string
	// ok is the status for someone who may, if that is not 200.
	ok int
	// chat means that a token with that scope may, though it changes something. No token may do what is inPerson.
	chat, inPerson bool
	// hidden means that those whose level is too low are not told that the thing exists.
	hidden bool
	// orAdmin lets an admin in with no level.
	orAdmin bool
}

func (c call) path(route route) string {
	path := route.template
	for i := 0; i < len(c.with); i += 2 {
		if c.with[i] == "" {
			path += c.with[i+1]
		} else {
			path = strings.Replace(path, c.with[i], c.with[i+1], 1)
		}
	}
	return path
}

var (
	instructions  = []string{"{path}", "AGENTS.md"}
	binned        = []string{"{agent_id}", "{binned_id}"}
	answered      = []string{"{run_id}", "{answered_run_id}"}
	waitingLesson = []string{"{lesson_id}", "{waiting_lesson_id}"}
	ofDraft       = []string{"{revision_id}", "{draft_revision_id}"}
)

const (
	zipBody    = "{zip}"
	secretBody = `{"name":"TOKEN","host":"example.com","value":"v"}`
	ruleBody   = `{"tool":"unused","behavior":"deny"}`
	// mcpBody is of a server that is never reached, as it waits for a key.
	mcpBody     = `{"config":"https://wiki.example/mcp?key=${KEY}"}`
	channelBody = `{"kind":"webhook","config":{"name":"a","settings":{"replyUrl":"{reply_url}"}}}`
	// scheduleBody is of one that is due on leap days only.
	scheduleBody = `{"name":"{name}","prompt":"a","cron":"0 0 29 2 *","timeZone":"UTC"}`
	hostBody     = `{"host":"wiki.example","private":true}`
)

// calls needs a row for every RPC. Each is a valid request, so that nothing but access can refuse it.
var calls = []call{
	{rpc: "GetSetup"},
	{rpc: "Setup", ok: http.StatusForbidden},
	{rpc: "Login", body: `{"username":"admin","password":"` + warrentest.Password + `"}`},
	{rpc: "InspectLink", ok: http.StatusNotFound},
	{rpc: "RedeemLink", ok: http.StatusNotFound},
	{rpc: "StartSso", ok: http.StatusConflict},
	{rpc: "FinishSso", ok: http.StatusConflict},
	{rpc: "Refresh", ok: http.StatusUnauthorized},
	{rpc: "Logout"},

	{rpc: "GetMe", need: aUser},
	{rpc: "ChangePassword", need: aUser, inPerson: true, body: `{"currentPassword":"` + warrentest.Password + `","newPassword":"` + warrentest.Password + `"}`},
	{rpc: "LinkSso", need: aUser, inPerson: true, ok: http.StatusConflict},
	{rpc: "SearchDirectory", need: aUser},
	{rpc: "CreateToken", need: aUser, inPerson: true, with: []string{"{user_id}", "me"}, body: `{"name":"a","scope":"read"}`},
	{rpc: "ListTokens", need: aUser, with: []string{"{user_id}", "me"}},
	{rpc: "RevokeToken", need: aUser, with: []string{"{user_id}", "me"}},
	{rpc: "SaveSecret", need: aUser, inPerson: true, with: []string{"{scope}", "me"}, body: secretBody},
	{rpc: "ListSecrets", need: aUser, with: []string{"{scope}", "me"}},
	{rpc: "DeleteSecret", need: aUser, with: []string{"{scope}", "me", "{secret_id}", "{own_secret_id}"}},
	{rpc: "CreateAgent", need: aUser, body: `{"name":"a"}`},
	{rpc: "ListAgents", need: aUser},
	{rpc: "ListTemplates", need: aUser},
	{rpc: "SketchAgent", need: aUser, ok: http.StatusBadRequest},
	{rpc: "ListBin", need: aUser},
	{rpc: "ListModels", need: aUser},
	{rpc: "ListTools", need: aUser},
	{rpc: "ListApprovals", need: aUser},
	{rpc: "CreateRule", need: aUser, with: []string{"{scope}", "me"}, body: ruleBody},
	{rpc: "ListRules", need: aUser, with: []string{"{scope}", "me"}},
	{rpc: "ListRules", need: aUser, with: []string{"{scope}", "organisation"}},
	{rpc: "DeleteRule", need: aUser, with: []string{"{scope}", "me", "{rule_id}", "{own_rule_id}"}},
	{rpc: "GetUsage", need: aUser, with: []string{"", "?userId=me&by=agent"}},
	{rpc: "ListMyLimits", need: aUser},
	{rpc: "GetMcpCatalogue", need: aUser},
	{rpc: "ListMcpConnections", need: aUser},
	{rpc: "FinishMcpSignIn", need: aUser, inPerson: true, ok: http.StatusBadRequest},
	{rpc: "DisconnectMcpServer", need: aUser},
	{rpc: "ImportNewAgent", need: aUser, body: zipBody},
	{rpc: "UploadSkill", need: aUser, body: zipBody},
	{rpc: "FetchSkill", need: aUser, ok: http.StatusBadRequest},
	{rpc: "ListLibrary", need: aUser},
	{rpc: "GetLibrarySkill", need: aUser},
	{rpc: "RemoveLibrarySkill", need: aUser},
	{rpc: "GetSkillPackage", need: aUser},
	{rpc: "GetSkillFile", need: aUser, with: []string{"{path}", "SKILL.md"}},
	{rpc: "ListChannelKinds", need: aUser},
	{rpc: "ListChannelLinks", need: aUser},
	{rpc: "DeleteChannelLink", need: aUser, with: []string{"{channel_id}", "none"}, ok: http.StatusNotFound},
	{rpc: "PreviewSchedule", need: aUser, with: []string{"", "?cron=@daily&timeZone=UTC"}},
	{rpc: "ListNotices", need: aUser},
	{rpc: "GetActivity", need: aUser},
	{rpc: "SeeNotices", need: aUser, with: []string{"{notice_id}", "none"}, ok: http.StatusNotFound},
	{rpc: "ListWorkspaces", need: aUser},
	{rpc: "ExportData", need: aUser},
	{rpc: "EraseData", need: aUser, inPerson: true, body: `{"username":"{username}"}`},

	{rpc: "CreateUser", need: anAdmin, body: `{"username":"{name}","password":"long enough"}`},
	{rpc: "InviteUser", need: anAdmin, body: `{"username":"{name}"}`},
	{rpc: "CreateServiceAccount", need: anAdmin, body: `{"username":"{name}"}`},
	{rpc: "ListUsers", need: anAdmin},
	{rpc: "UpdateUser", need: anAdmin, body: `{"disabled":true}`},
	{rpc: "UpdateUser", need: anAdmin, inPerson: true, body: `{"admin":true}`},
	{rpc: "CreateUser", need: anAdmin, inPerson: true, body: `{"username":"{name}","password":"long enough","admin":true}`},
	{rpc: "InviteUser", need: anAdmin, inPerson: true, body: `{"username":"{name}","admin":true}`},
	{rpc: "ResetPassword", need: anAdmin, inPerson: true},
	{rpc: "DeleteUser", need: anAdmin},
	{rpc: "CreateToken", need: anAdmin, with: []string{"{user_id}", "{service_id}"}, body: `{"name":"a","scope":"read"}`},
	{rpc: "CreateToken", need: anAdmin, body: `{"name":"a","scope":"read"}`, ok: http.StatusForbidden},
	{rpc: "ListTokens", need: anAdmin},
	{rpc: "RevokeToken", need: anAdmin, ok: http.StatusNotFound},
	{rpc: "CreateGroup", need: anAdmin, body: `{"name":"{name}"}`},
	{rpc: "ListGroups", need: anAdmin},
	{rpc: "GetGroup", need: anAdmin},
	{rpc: "UpdateGroup", need: anAdmin, body: `{"name":"{name}"}`},
	{rpc: "DeleteGroup", need: anAdmin},
	{rpc: "ListMembers", need: anAdmin},
	{rpc: "AddMember", need: anAdmin},
	{rpc: "RemoveMember", need: anAdmin},
	{rpc: "ListProviders", need: anAdmin},
	{rpc: "CreateModel", need: anAdmin, body: modelBody},
	{rpc: "UpdateModel", need: anAdmin, body: modelBody},
	{rpc: "DeleteModel", need: anAdmin},
	{rpc: "SetDefaultModel", need: anAdmin, with: []string{"{model_id}", "flag"}},
	{rpc: "SetVisionModel", need: anAdmin, body: `{}`},
	{rpc: "SetModelTerms", need: anAdmin, body: `{"inputPrice":1}`},
	{rpc: "TestModel", need: anAdmin, ok: http.StatusBadRequest},
	{rpc: "SaveSecret", need: anAdmin, with: []string{"{scope}", "organisation"}, body: secretBody},
	{rpc: "ListSecrets", need: anAdmin, with: []string{"{scope}", "organisation"}},
	{rpc: "DeleteSecret", need: anAdmin, with: []string{"{scope}", "organisation", "{secret_id}", "{organisation_secret_id}"}},
	{rpc: "GetUsage", need: anAdmin},
	{rpc: "GetUsage", need: anAdmin, with: []string{"", "?userId={user_id}"}},
	{rpc: "GetUsage", need: anAdmin, with: []string{"", "?agentId={agent_id}&by=user"}},
	{rpc: "ListLimits", need: anAdmin},
	{rpc: "SetLimit", need: anAdmin, body: `{"agentId":"{agent_id}"}`},
	{rpc: "DeleteLimit", need: anAdmin},
	{rpc: "SearchAgentNames", need: anAdmin},
	{rpc: "CreateRule", need: anAdmin, with: []string{"{scope}", "organisation"}, body: ruleBody},
	{rpc: "DeleteRule", need: anAdmin, with: []string{"{scope}", "organisation", "{rule_id}", "{organisation_rule_id}"}},
	{rpc: "CreateTemplate", need: anAdmin, body: `{"agentId":"{admins_agent_id}"}`},
	{rpc: "DeleteTemplate", need: anAdmin},
	{rpc: "ListHosts", need: anAdmin},
	{rpc: "SaveHost", need: anAdmin, body: hostBody},
	{rpc: "DeleteHost", need: anAdmin},
	{rpc: "GetWebSearch", need: anAdmin},
	{rpc: "SaveWebSearch", need: anAdmin, body: `{"provider":"searxng","url":"https://search.example"}`},
	{rpc: "DeleteWebSearch", need: anAdmin},
	{rpc: "TestWebSearch", need: anAdmin, ok: http.StatusBadRequest},
	{rpc: "ApproveMcpServer", need: anAdmin, body: mcpBody},
	{rpc: "WithdrawMcpServer", need: anAdmin},
	{rpc: "RestrictMcpServers", need: anAdmin},
	{rpc: "ListAudit", need: anAdmin},
	{rpc: "ExportAudit", need: anAdmin},
	{rpc: "GetPersonal", need: aUser, ok: http.StatusNotFound},
	{rpc: "GrantWishes", need: aUser, inPerson: true, ok: http.StatusNotFound},
	{rpc: "GetSystem", need: anAdmin},
	{rpc: "ListSandboxServices", need: anAdmin},
	{rpc: "RetryJob", need: anAdmin, with: []string{"{job_id}", "unknown"}, ok: http.StatusNotFound},
	{rpc: "GetSettings", need: anAdmin},
	{rpc: "UpdateSettings", need: anAdmin, body: `{"currency":"EUR"}`},

	{rpc: "GetFile", need: kept},
	{rpc: "ListEntries", need: kept},
	{rpc: "ListSkills", need: kept},
	{rpc: "ListInstalledSkills", need: kept},
	{rpc: "ListSubagents", need: kept},
	{rpc: "ListMemory", need: kept},
	{rpc: "ListLessons", need: kept},
	{rpc: "GetLesson", need: kept},
	{rpc: "DiffLesson", need: kept},
	{rpc: "ListProposals", need: kept},
	{rpc: "GetProposal", need: kept},
	{rpc: "DiffProposal", need: kept},
	{rpc: "GetProposedFile", need: kept, with: []string{"", "?path={offered_path}"}},
	{rpc: "WithdrawProposal", need: kept},
	{rpc: "ListKnowledge", need: kept},
	{rpc: "Search", need: kept, with: []string{"", "?q=mine"}},
	{rpc: "ListRevisions", need: kept},
	{rpc: "DiffRevision", need: kept},
	{rpc: "ListConversations", need: kept},
	{rpc: "GetConversation", need: kept},
	{rpc: "DeleteConversation", need: kept},
	{rpc: "ListEvents", need: kept},
	{rpc: "SearchConversations", need: kept, with: []string{"", "?q=mine"}},
	{rpc: "ExportConversation", need: kept},
	{rpc: "GetRun", need: kept},
	{rpc: "ListFeedback", need: kept},
	{rpc: "GetExchange", need: kept, with: answered},
	{rpc: "WithdrawFeedback", need: kept, with: answered},
	{rpc: "CancelRun", need: kept, chat: true},
	{rpc: "ExportData", need: kept, with: []string{"", "?agentId={agent_id}"}},
	{rpc: "ListSchedules", need: kept},
	{rpc: "ListFirings", need: kept},
	{rpc: "PauseSchedule", need: kept},
	{rpc: "DeleteSchedule", need: kept},
	{rpc: "EraseWorkspace", need: kept},

	{rpc: "GetAgent", need: run},
	{rpc: "GetPrompt", need: run},
	{rpc: "ListMcpServers", need: run},
	{rpc: "ConnectMcpServer", need: run, inPerson: true, body: `{"name":"{server}","identity":"{identity}"}`},
	{rpc: "AddMemory", need: run, body: `{"text":"Likes tea"}`},
	{rpc: "CorrectMemory", need: run, body: `{"text":"Likes milk"}`},
	{rpc: "ForgetMemory", need: run},
	{rpc: "TestLesson", need: run, with: waitingLesson},
	{rpc: "ApproveLesson", need: run, with: waitingLesson},
	{rpc: "RejectLesson", need: run, with: waitingLesson},
	{rpc: "UndoLesson", need: run},
	{rpc: "PreviewProposal", need: run, body: `{"paths":["{offered_path}"]}`},
	{rpc: "Propose", need: run, body: `{"paths":["{offered_path}"]}`},
	{rpc: "CommentOnProposal", need: run, body: `{"text":"a"}`},
	{rpc: "PutFile", need: run, body: "changed"},
	{rpc: "DeleteFile", need: run},
	{rpc: "ExportAgent", need: run},
	{rpc: "PublishSkill", need: run, body: `{"folder":"{skill_folder}"}`},
	{rpc: "InstallSkill", need: run, body: `{"packageId":"{package_id}"}`},
	{rpc: "MoveEntry", need: run, body: `{"from":"{path}","to":"b.md"}`},
	{rpc: "RevertRevision", need: run},
	{rpc: "CreateConversation", need: run, chat: true},
	{rpc: "UpdateConversation", need: run, chat: true, body: `{"title":"a"}`},
	{rpc: "SendMessage", need: run, chat: true, body: `{"text":"a"}`},
	{rpc: "RetryRun", need: run, chat: true},
	{rpc: "ReplaceRun", need: run, chat: true, with: answered, body: `{"acceptEffects":true}`},
	{rpc: "GiveFeedback", need: run, chat: true, with: answered, body: `{"rating":"up"}`},
	{rpc: "WatchEvents", need: run},
	{rpc: "DecideApproval", need: run, chat: true, body: `{"decision":"deny"}`},
	{rpc: "DecideApprovals", need: run, chat: true, with: []string{"{run_id}", "{asking_run_id}"}, body: `{"approvalIds":["{approval_id}"],"decision":"deny"}`},
	{rpc: "CheckCall", need: run, body: `{"tool":"list_files"}`},
	{rpc: "CheckCall", need: run, body: `{"tool":"list_files","conversationId":"{conversation_id}"}`},
	{rpc: "CreateRule", need: run, with: []string{"{scope}", "me"}, body: `{"tool":"a","behavior":"deny","agentId":"{agent_id}"}`},
	{rpc: "CreateRule", need: run, with: []string{"{scope}", "{conversation_id}"}, body: ruleBody},
	{rpc: "ListRules", need: run, with: []string{"{scope}", "{conversation_id}"}},
	{rpc: "DeleteRule", need: run, with: []string{"{scope}", "{conversation_id}", "{rule_id}", "{conversation_rule_id}"}},
	{rpc: "CreateSchedule", need: run, body: scheduleBody},
	{rpc: "UpdateSchedule", need: run, body: scheduleBody},
	{rpc: "ResumeSchedule", need: run},
	{rpc: "RunSchedule", need: run},
	{rpc: "ListBoundChats", need: run},
	{rpc: "CreateRule", need: run, with: []string{"{scope}", "{schedule_id}"}, body: ruleBody},
	{rpc: "ListRules", need: run, with: []string{"{scope}", "{schedule_id}"}},
	{rpc: "CreateLinkCode", need: run, inPerson: true},

	{rpc: "GetFile", need: fork, with: instructions, hidden: true},
	{rpc: "SendMessage", need: fork, chat: true, body: `{"attachments":["AGENTS.md"]}`, hidden: true},
	{rpc: "ForkAgent", need: fork},
	{rpc: "ListHttpApis", need: fork},
	{rpc: "ListChecks", need: fork},
	{rpc: "GetCheck", need: fork, with: []string{"", "?path={check_path}"}},

	{rpc: "PutFile", need: edit, with: instructions, body: "changed"},
	{rpc: "MoveEntry", need: edit, body: `{"from":"{path}","to":"tools.json"}`},
	{rpc: "DiffRevision", need: edit, with: ofDraft, hidden: true},
	{rpc: "RevertRevision", need: edit, with: ofDraft, hidden: true},
	{rpc: "UpdateAgent", need: edit, body: `{"name":"b"}`},
	{rpc: "GetUsage", need: edit, orAdmin: true, with: []string{"", "?agentId={agent_id}"}},
	{rpc: "ImportAgent", need: edit, body: zipBody},
	{rpc: "ListDraftFiles", need: edit},
	{rpc: "PushDraft", need: edit, with: []string{"", "?revision=1"}, body: zipBody},
	{rpc: "ListAbilities", need: edit},
	{rpc: "CreateAbility", need: edit, body: `{"kind":"skill","name":"{name}","description":"a","instructions":"a"}`},
	{rpc: "GetAbilityText", need: edit, with: []string{"", "?path={ability_path}"}},
	{rpc: "UpdateAbilityText", need: edit, body: `{"path":"{ability_path}"}`, ok: http.StatusPreconditionFailed},
	{rpc: "SwitchAbility", need: edit, body: `{"path":"{ability_path}"}`},
	{rpc: "ListBuiltInTools", need: edit},
	{rpc: "SwitchBuiltInTools", need: edit, body: `{"names":["web_fetch"]}`},
	{rpc: "SaveHttpApi", need: edit, body: `{"api":{"name":"{name}","url":"https://api.example"}}`},
	{rpc: "DeleteHttpApi", need: edit, with: []string{"", "?name=none"}, ok: http.StatusNotFound},
	{rpc: "ReadOpenApi", need: edit, ok: http.StatusBadRequest},
	{rpc: "AddMcpServers", need: edit, body: mcpBody},
	{rpc: "UpdateMcpServer", need: edit, body: `{"name":"{server}","disabled":true}`},
	{rpc: "TestMcpServer", need: edit, body: `{"name":"{server}"}`},
	{rpc: "RemoveMcpServer", need: edit, with: []string{"", "?name={server}"}},
	{rpc: "DeleteCheck", need: edit, with: []string{"", "?path={check_path}"}},
	{rpc: "SaveCheck", need: edit, body: `{"path":"checks/{name}.yaml","config":{"message":"a","expect":[{"kind":"says","value":"a"}]}}`},
	{rpc: "CaptureRun", need: edit, with: answered},
	{rpc: "CaptureFeedback", need: edit},
	{rpc: "StartTrial", need: edit, body: `{}`},
	{rpc: "PreviewTrial", need: edit},
	{rpc: "GetTrial", need: edit, hidden: true},
	{rpc: "CancelTrial", need: edit, hidden: true},
	{rpc: "EditProposal", need: edit, body: `{"path":"knowledge/a.md","text":"a"}`},
	{rpc: "TryProposal", need: edit, with: []string{"{proposal_id}", "{checked_proposal_id}"}},
	{rpc: "DeclineProposal", need: edit},
	{rpc: "AcceptProposal", need: edit, body: `{}`},
	{rpc: "DiffDraft", need: edit},
	{rpc: "Publish", need: edit},
	{rpc: "ListVersions", need: edit},
	{rpc: "DiffVersion", need: edit},
	{rpc: "RollBack", need: edit},
	{rpc: "GetScorecard", need: edit},
	{rpc: "ListAttachedFeedback", need: edit},
	{rpc: "ResolveFeedback", need: edit, body: `{"resolved":true}`},
	{rpc: "SaveSecret", need: edit, with: []string{"{scope}", "{agent_id}"}, body: secretBody},
	{rpc: "ListSecrets", need: edit, with: []string{"{scope}", "{agent_id}"}},
	{rpc: "DeleteSecret", need: edit, with: []string{"{scope}", "{agent_id}", "{secret_id}", "{agent_secret_id}"}},

	{rpc: "CreateGrant", need: own, body: `{"groupId":"{group_id}","level":"edit"}`},
	{rpc: "ListGrants", need: own},
	{rpc: "DeleteGrant", need: own},
	{rpc: "ListAccess", need: own},
	{rpc: "CreateChannel", need: own, inPerson: true, body: channelBody},
	{rpc: "ListChannels", need: own},
	{rpc: "UpdateChannel", need: own, inPerson: true, body: strings.Replace(channelBody, `"kind":"webhook",`, "", 1)},
	{rpc: "TestChannel", need: own},
	{rpc: "DeleteChannel", need: own},
	{rpc: "TransferAgent", need: own, body: `{"userId":"{user_id}"}`},
	{rpc: "DeleteAgent", need: own},
	{rpc: "RestoreAgent", need: own, with: binned, hidden: true},
	{rpc: "PurgeAgent", need: own, with: binned, hidden: true},
}
