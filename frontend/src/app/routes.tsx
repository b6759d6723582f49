// The browser tests walk these lists from Node, so no page is imported until it is visited.
import type { ComponentType } from "react";
import { Navigate } from "react-router";

/** A route whose code loads on the first visit. */
function page<Name extends string>(load: () => Promise<Record<NoInfer<Name>, ComponentType>>, name: Name) {
  return { lazy: async () => ({ Component: (await load())[name] }) };
}

const agentRoutes = [
  { index: true, element: <Navigate to="chat" replace /> },
  { path: "chat/:conversationId?", ...page(() => import("@/features/chat/ChatPage"), "ChatPage") },
  { path: "build/:conversationId?", ...page(() => import("@/features/builder/BuilderPage"), "BuilderPage") },
  { path: "files", ...page(() => import("@/features/files/FilesPage"), "FilesPage") },
  { path: "memory", ...page(() => import("@/features/memory/MemoryPage"), "MemoryPage") },
  { path: "lessons", ...page(() => import("@/features/lessons/LessonsPage"), "LessonsPage") },
  { path: "proposals", ...page(() => import("@/features/proposals/ProposalsPage"), "ProposalsPage") },
  {
    path: "proposals/:proposalId",
    ...page(() => import("@/features/proposals/ProposalPage"), "ProposalPage"),
  },
  { path: "skills", ...page(() => import("@/features/skills/SkillsPage"), "SkillsPage") },
  { path: "knowledge", ...page(() => import("@/features/knowledge/KnowledgePage"), "KnowledgePage") },
  { path: "tools", ...page(() => import("@/features/tools/ToolsPage"), "ToolsPage") },
  { path: "schedules", ...page(() => import("@/features/schedules/SchedulesPage"), "SchedulesPage") },
  { path: "channels", ...page(() => import("@/features/channels/ChannelsPage"), "ChannelsPage") },
  { path: "checks", ...page(() => import("@/features/checks/ChecksPage"), "ChecksPage") },
  { path: "versions", ...page(() => import("@/features/versions/VersionsPage"), "VersionsPage") },
  { path: "scorecard", ...page(() => import("@/features/scorecard/ScorecardPage"), "ScorecardPage") },
  { path: "usage", ...page(() => import("@/features/agents/AgentUsagePage"), "AgentUsagePage") },
  { path: "permissions", ...page(() => import("@/features/rules/PermissionsPage"), "PermissionsPage") },
  { path: "settings", ...page(() => import("@/features/agents/SettingsPage"), "SettingsPage") },
];

const accountRoutes = [
  { index: true, ...page(() => import("@/features/account/ProfileTab"), "ProfileTab") },
  { path: "tokens", ...page(() => import("@/features/account/TokensTab"), "TokensTab") },
  { path: "secrets", ...page(() => import("@/features/account/SecretsTab"), "SecretsTab") },
  { path: "usage", ...page(() => import("@/features/account/UsageTab"), "UsageTab") },
  { path: "rules", ...page(() => import("@/features/rules/MyRulesTab"), "MyRulesTab") },
  { path: "chats", ...page(() => import("@/features/channels/MyChats"), "MyChats") },
  { path: "data", ...page(() => import("@/features/data/MyData"), "MyData") },
];

const adminRoutes = [
  { index: true, element: <Navigate to="users" replace /> },
  { path: "models", ...page(() => import("@/features/models/ModelsPage"), "ModelsPage") },
  { path: "users", ...page(() => import("@/features/users/UsersPage"), "UsersPage") },
  { path: "groups", ...page(() => import("@/features/groups/GroupsPage"), "GroupsPage") },
  { path: "groups/:groupId", ...page(() => import("@/features/groups/GroupPage"), "GroupPage") },
  { path: "secrets", ...page(() => import("@/features/secrets/SecretsPage"), "SecretsPage") },
  { path: "usage", ...page(() => import("@/features/usage/UsagePage"), "UsagePage") },
  { path: "rules", ...page(() => import("@/features/rules/OrganisationRulesPage"), "OrganisationRulesPage") },
  { path: "sandbox", ...page(() => import("@/features/sandbox/SandboxPage"), "SandboxPage") },
  { path: "mcp", ...page(() => import("@/features/tools/CataloguePage"), "CataloguePage") },
  { path: "search", ...page(() => import("@/features/websearch/WebSearchPage"), "WebSearchPage") },
  { path: "limits", ...page(() => import("@/features/limits/LimitsPage"), "LimitsPage") },
  { path: "system", ...page(() => import("@/features/system/SystemPage"), "SystemPage") },
  { path: "audit", ...page(() => import("@/features/audit/AuditPage"), "AuditPage") },
  {
    path: "installation",
    ...page(() => import("@/features/installation/InstallationPage"), "InstallationPage"),
  },
];

/** The pages of someone who is signed in. */
export const pages = [
  { index: true, ...page(() => import("./HomePage"), "HomePage") },
  { path: "login", element: <Navigate to="/" replace /> },
  { path: "setup", element: <Navigate to="/" replace /> },
  { path: "agents", ...page(() => import("@/features/agents/AgentsPage"), "AgentsPage") },
  { path: "new", ...page(() => import("@/features/builder/start/NewAgentPage"), "NewAgentPage") },
  { path: "approvals", ...page(() => import("@/features/approvals/InboxPage"), "InboxPage") },
  { path: "notices", ...page(() => import("@/features/notices/NoticesPage"), "NoticesPage") },
  { path: "connected", ...page(() => import("@/features/tools/ConnectedPage"), "ConnectedPage") },
  { path: "library", ...page(() => import("@/features/library/LibraryPage"), "LibraryPage") },
  { path: "reference", ...page(() => import("@/features/reference/ReferencePage"), "ReferencePage") },
  { path: "bin", ...page(() => import("@/features/bin/BinPage"), "BinPage") },
  {
    path: "agents/:agentId",
    ...page(() => import("@/features/agents/AgentScope"), "AgentScope"),
    children: agentRoutes,
  },
  {
    path: "account",
    ...page(() => import("@/features/account/AccountPage"), "AccountPage"),
    children: accountRoutes,
  },
  { path: "admin", ...page(() => import("./AdminOnly"), "AdminOnly"), children: adminRoutes },
];

/** The pages that need no login. */
export const openPages = [
  { path: "sso", ...page(() => import("@/features/auth/SsoPage"), "SsoPage") },
  { path: "local", ...page(() => import("@/features/auth/LocalPage"), "LocalPage") },
  { path: "welcome", ...page(() => import("@/features/auth/WelcomePage"), "WelcomePage") },
];
