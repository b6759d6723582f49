import type { components } from "./generated/schema";

export type Schemas = components["schemas"];

type Nullable =
  | "settings"
  | "permissions"
  | "decision"
  | "rule"
  | "config"
  | "terms"
  | "failure"
  | "usage"
  | "report"
  | "receivedAt"
  | "deliveredAt"
  | "usedAt"
  | "used"
  | "passwordReset"
  | "modifiedAt"
  | "endedAt"
  | "lastUsedAt"
  | "purgeAt";
type EventKind = Exclude<keyof Schemas["Event"], "seq" | "runId" | "createdAt" | "replacedBy">;

/** The members of a message's oneof, of which a response carries only one. */
type OneOf<T> = "runEnded" extends keyof T
  ? EventKind & keyof T
  : "toolCall" extends keyof T
    ? keyof T
    : "preview" extends keyof T
      ? keyof T
      : never;

/**
 * A message as the server sends it. OpenAPI marks every field optional, which
 * is true of requests only: a response has them all, with null for an unset message.
 */
export type Received<T> = T extends (infer Item)[]
  ? Received<Item>[]
  : T extends object
    ? {
        [K in Exclude<keyof T, OneOf<T>>]-?:
          Received<NonNullable<T[K]>> | (K extends Nullable ? null : never);
      } & {
        [K in OneOf<T>]?: Received<NonNullable<T[K]>>;
      }
    : T;

export type Access = Received<Schemas["Access"]>;
export type Agent = Received<Schemas["Agent"]>;
export type Approval = Received<Schemas["Approval"]>;
export type ApprovalDecided = Received<Schemas["ApprovalDecided"]>;
export type Attachment = Received<Schemas["Attachment"]>;
export type AuditEntry = Received<Schemas["AuditEntry"]>;
export type Conversation = Received<Schemas["Conversation"]>;
export type Credentials = Received<Schemas["Credentials"]>;
export type Decision = Received<Schemas["Decision"]>;
export type Entry = Received<Schemas["Entry"]>;
export type Failure = Received<Schemas["Failure"]>;
export type FileDiff = Received<Schemas["FileDiff"]>;
export type Frame = Received<Schemas["WatchEventsResponse"]>;
export type Grant = Received<Schemas["Grant"]>;
export type Group = Received<Schemas["Group"]>;
export type Host = Received<Schemas["Host"]>;
export type JournalEvent = Received<Schemas["Event"]>;
export type Learned = Received<Schemas["Learned"]>;
export type Limit = Received<Schemas["Limit"]>;
export type Member = Received<Schemas["Member"]>;
export type MemoryEntry = Received<Schemas["MemoryEntry"]>;
export type Model = Received<Schemas["Model"]>;
export type ModelTerms = Received<Schemas["ModelTerms"]>;
export type ModelTest = Received<Schemas["ModelTest"]>;
export type Notice = Received<Schemas["Notice"]>;
export type OneTimeLink = Received<Schemas["Link"]>;
export type Part = Received<Schemas["Part"]>;
export type PasswordReset = Received<Schemas["PasswordReset"]>;
export type Preview = Received<Schemas["Preview"]>;
export type Prompt = Received<Schemas["Prompt"]>;
export type Provider = Received<Schemas["Provider"]>;
export type Report = Received<Schemas["Report"]>;
export type Revision = Received<Schemas["Revision"]>;
export type Rule = Received<Schemas["Rule"]>;
export type SandboxServiceStatus = Received<Schemas["SandboxServiceStatus"]>;
export type Secret = Received<Schemas["Secret"]>;
export type Settings = Received<Schemas["Settings"]>;
export type Skill = Received<Schemas["Skill"]>;
export type Subagent = Received<Schemas["Subagent"]>;
export type Subject = Received<Schemas["Subject"]>;
export type System = Received<Schemas["System"]>;
export type TaskStarted = Received<Schemas["TaskStarted"]>;
export type Token = Received<Schemas["Token"]>;
export type Tool = Received<Schemas["Tool"]>;
export type ToolCall = Received<Schemas["ToolCall"]>;
export type ToolOutput = Received<Schemas["ToolOutput"]>;
export type ToolResult = Received<Schemas["ToolResult"]>;
export type UsageRow = Received<Schemas["UsageRow"]>;
export type User = Received<Schemas["User"]>;
export type UserMessage = Received<Schemas["UserMessage"]>;
export type Version = Received<Schemas["Version"]>;
export type Workspace = Received<Schemas["Workspace"]>;
