/**
 * The dialogs and menus that the walk opens on each page. Each is the name of a button, and then
 * perhaps that of an item in its menu.
 */
export const overlays: Record<string, (string | [string, string])[]> = {
  "/agents": ["Open the menu", "Go to…"],
  "/new": ["Import an agent", "Start from blank"],
  "/library": ["Read refunds"],
  "/bin": [["Actions for Old helper", "Erase"]],
  "/agents/:agentId/files": [
    "Publish",
    "Share",
    "New file",
    "Actions for notes",
    ["Actions for notes", "Rename"],
  ],
  "/agents/:agentId/memory": ["Add a fact"],
  "/agents/:agentId/proposals/:proposalId": ["Decline"],
  "/agents/:agentId/skills": ["Install a skill", "Publish to the library"],
  "/agents/:agentId/tools": ["Add an MCP server", ["Actions for billing", "Edit"]],
  "/agents/:agentId/schedules": ["Add schedule"],
  "/agents/:agentId/channels": ["Add channel"],
  "/agents/:agentId/checks": ["New check"],
  "/agents/:agentId/settings": ["Delete agent"],
  "/account/tokens": ["New token"],
  "/account/secrets": ["Add secret"],
  "/account/data": ["Erase everything"],
  "/admin/models": ["Add model"],
  "/admin/users": ["Add user", "Actions for ben", ["Actions for ben", "Delete"]],
  "/admin/groups": ["New group"],
  "/admin/rules": ["Add rule"],
  "/admin/sandbox": ["Add host"],
  "/admin/mcp": ["Approve a server"],
  "/admin/limits": ["Add limit"],
};
