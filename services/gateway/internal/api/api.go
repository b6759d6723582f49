// Package api implements the public API that proto/warren/v1 defines. A handler
// gets its proof from package access, calls one domain package, and converts
// the answer. It decides nothing else.
package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/encoding/protojson"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/audit"
	"warren/pkg/bus"
	"warren/pkg/channel"
	"warren/pkg/conversation"
	"warren/pkg/counter"
	"warren/pkg/feedback"
	"warren/pkg/job"
	"warren/pkg/lesson"
	"warren/pkg/notice"
	"warren/pkg/personal"
	"warren/pkg/policy"
	"warren/pkg/profile"
	"warren/pkg/proposal"
	"warren/pkg/run"
	"warren/pkg/schedule"
	"warren/pkg/trial"
	"warren/pkg/usage"
	"warren/pkg/vault"
	"warren/pkg/websearch"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/account"
	"warren/services/gateway/internal/agent"
	"warren/services/gateway/internal/capture"
	"warren/services/gateway/internal/completion"
	"warren/services/gateway/internal/group"
	"warren/services/gateway/internal/leaving"
	"warren/services/gateway/internal/library"
	"warren/services/gateway/internal/mcpserver"
	"warren/services/gateway/internal/settings"
	"warren/services/gateway/internal/template"
	"warren/services/gateway/internal/watch"
)

// Backend is what the handlers call.
type Backend struct {
	Access        *access.Checker
	Accounts      *account.Accounts
	Agents        *agent.Catalog
	Audit         audit.Log
	Bundles       agent.Bundles
	Channels      channel.Store
	Completions   *completion.Desk
	Conversations *conversation.Store
	Watches       *watch.Hub
	FailedJobs    job.Failures
	Feedback      feedback.Store
	Capturer      capture.Capturer
	Groups        group.Groups
	Leaving       *leaving.Desk
	Lessons       lesson.Feeds
	Library       *library.Library
	Proposals     proposal.Desk
	MCP           mcpserver.Servers
	Meter         usage.Meter
	Notices       notice.Store
	Policies      policy.Store
	Profiles      *profile.Catalog
	Queue         *run.Queue
	Schedules     schedule.Store
	Settings      settings.Store
	Templates     template.Gallery
	Trials        trial.Store
	Vault         *vault.Vault
	WebSearch     websearch.Store
	Workspaces    *workspace.Opener
	Bus           *bus.Bus
	Counter       counter.Counter
	Runners       runnerv1.RunnerServiceClient
	Door
	// Personal is nil on a server.
	Personal *personal.Instance
	// SSOName is empty without single sign-on.
	SSOName string
	// Streams ends when the event streams must.
	Streams context.Context
	Log     *slog.Logger

	rooms rooms
}

// Door is how requests reach a gateway, and how many may.
type Door struct {
	// PublicURL is the address that users see.
	PublicURL *url.URL
	// PublicURLGiven is false if that is only a guess from where the gateway listens.
	PublicURLGiven bool
	// TrustedProxies may say where a request came from.
	TrustedProxies []netip.Prefix
	// RequestsPerMinute is for each user, and each address that is signing in. Zero is no limit.
	RequestsPerMinute int64
}

// wire writes every field, so that clients need no defaults, and refuses
// unknown ones, so that a misspelt setting is never silently ignored.
var wire = &runtime.JSONPb{MarshalOptions: protojson.MarshalOptions{EmitUnpopulated: true}}

// New returns the handler for everything under /api/ and /v1/.
func New(ctx context.Context, b *Backend) (http.Handler, error) {
	mux := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard, wire),
		runtime.WithErrorHandler(b.answerRPCError),
		runtime.WithRoutingErrorHandler(answerRoutingError),
		runtime.WithMiddlewares(nameRoute),
		runtime.WithDisablePathLengthFallback(),
		// Handlers read the request itself, so no header is copied into metadata.
		runtime.WithIncomingHeaderMatcher(func(string) (string, bool) { return "", false }),
	)
	err := errors.Join(
		warrenv1.RegisterAuthServiceHandlerServer(ctx, mux, authService{Backend: b}),
		warrenv1.RegisterAccountServiceHandlerServer(ctx, mux, accountService{Backend: b}),
		warrenv1.RegisterUserServiceHandlerServer(ctx, mux, userService{Backend: b}),
		warrenv1.RegisterGroupServiceHandlerServer(ctx, mux, groupService{Backend: b}),
		warrenv1.RegisterTokenServiceHandlerServer(ctx, mux, tokenService{Backend: b}),
		warrenv1.RegisterAgentServiceHandlerServer(ctx, mux, agentService{Backend: b}),
		warrenv1.RegisterTemplateServiceHandlerServer(ctx, mux, templateService{Backend: b}),
		warrenv1.RegisterBuilderServiceHandlerServer(ctx, mux, builderService{Backend: b}),
		warrenv1.RegisterGrantServiceHandlerServer(ctx, mux, grantService{Backend: b}),
		warrenv1.RegisterChannelServiceHandlerServer(ctx, mux, channelService{Backend: b}),
		warrenv1.RegisterChannelLinkServiceHandlerServer(ctx, mux, channelLinkService{Backend: b}),
		warrenv1.RegisterVersionServiceHandlerServer(ctx, mux, versionService{Backend: b}),
		warrenv1.RegisterFeedbackServiceHandlerServer(ctx, mux, feedbackService{Backend: b}),
		warrenv1.RegisterScorecardServiceHandlerServer(ctx, mux, scorecardService{Backend: b}),
		warrenv1.RegisterCheckServiceHandlerServer(ctx, mux, checkService{Backend: b}),
		warrenv1.RegisterTrialServiceHandlerServer(ctx, mux, trialService{Backend: b}),
		warrenv1.RegisterWorkspaceServiceHandlerServer(ctx, mux, workspaceService{Backend: b}),
		warrenv1.RegisterDraftServiceHandlerServer(ctx, mux, draftService{Backend: b}),
		warrenv1.RegisterLibraryServiceHandlerServer(ctx, mux, libraryService{Backend: b}),
		warrenv1.RegisterLearningServiceHandlerServer(ctx, mux, learningService{Backend: b}),
		warrenv1.RegisterLessonServiceHandlerServer(ctx, mux, lessonService{Backend: b}),
		warrenv1.RegisterProposalServiceHandlerServer(ctx, mux, proposalService{Backend: b}),
		warrenv1.RegisterSearchServiceHandlerServer(ctx, mux, searchService{Backend: b}),
		warrenv1.RegisterConversationServiceHandlerServer(ctx, mux, conversationService{Backend: b}),
		warrenv1.RegisterScheduleServiceHandlerServer(ctx, mux, scheduleService{Backend: b}),
		warrenv1.RegisterNoticeServiceHandlerServer(ctx, mux, noticeService{Backend: b}),
		warrenv1.RegisterModelServiceHandlerServer(ctx, mux, modelService{Backend: b}),
		warrenv1.RegisterSecretServiceHandlerServer(ctx, mux, secretService{Backend: b}),
		warrenv1.RegisterUsageServiceHandlerServer(ctx, mux, usageService{Backend: b}),
		warrenv1.RegisterAuditServiceHandlerServer(ctx, mux, auditService{Backend: b}),
		warrenv1.RegisterDataServiceHandlerServer(ctx, mux, dataService{Backend: b}),
		warrenv1.RegisterSettingsServiceHandlerServer(ctx, mux, settingsService{Backend: b}),
		warrenv1.RegisterSystemServiceHandlerServer(ctx, mux, systemService{Backend: b}),
		warrenv1.RegisterPersonalServiceHandlerServer(ctx, mux, personalService{Backend: b}),
		warrenv1.RegisterApprovalServiceHandlerServer(ctx, mux, approvalService{Backend: b}),
		warrenv1.RegisterRuleServiceHandlerServer(ctx, mux, ruleService{Backend: b}),
		warrenv1.RegisterToolServiceHandlerServer(ctx, mux, toolService{Backend: b}),
		warrenv1.RegisterEgressServiceHandlerServer(ctx, mux, egressService{Backend: b}),
		warrenv1.RegisterMcpServerServiceHandlerServer(ctx, mux, mcpServerService{Backend: b}),
		warrenv1.RegisterMcpConnectionServiceHandlerServer(ctx, mux, mcpConnectionService{Backend: b}),
		warrenv1.RegisterMcpCatalogueServiceHandlerServer(ctx, mux, mcpCatalogueService{Backend: b}),
		warrenv1.RegisterHttpToolServiceHandlerServer(ctx, mux, httpToolService{Backend: b}),
		warrenv1.RegisterWebSearchServiceHandlerServer(ctx, mux, webSearchService{Backend: b}),
		// The services that stream are plain handlers.
		b.serve(mux, "FileService.GetFile", b.getFile),
		b.serve(mux, "FileService.PutFile", b.putFile),
		b.serve(mux, "FileService.DeleteFile", b.deleteFile),
		b.serve(mux, "BundleService.ImportAgent", b.importAgent),
		b.serve(mux, "BundleService.ImportNewAgent", b.importNewAgent),
		b.serve(mux, "BundleService.ExportAgent", b.exportAgent),
		b.serve(mux, "BundleService.PushDraft", b.pushDraft),
		b.serve(mux, "SkillFileService.UploadSkill", b.uploadSkill),
		b.serve(mux, "SkillFileService.GetSkillFile", b.getSkillFile),
		b.serve(mux, "WatchService.WatchEvents", b.watchEvents),
		b.serve(mux, "ConversationExportService.ExportConversation", b.exportConversation),
		b.serve(mux, "AuditExportService.ExportAudit", b.exportAudit),
		b.serve(mux, "DataExportService.ExportData", b.exportData),
	)
	if err != nil {
		return nil, err
	}
	own, err := b.admit(b.besideFolder(mux))
	if err != nil {
		return nil, err
	}
	compatible, err := b.admit(b.besideFolder(http.HandlerFunc(b.serveOpenAI)))
	return withDescription(withOpenAI(own, compatible)), err
}
