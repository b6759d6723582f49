import { parse } from "partial-json";
import { fieldsOf, mcpToolName } from "@/features/tools/calls";

/** What a card shows of a call's arguments. */
export interface ToolView {
  /** What the call is about, for the card's one line. */
  subject: string;
  /** Text that the call replaces. */
  before?: string;
  /** Text that the call writes, or else its arguments. */
  body?: string;
}

type Argument = (name: string) => string;

const joined = (argument: Argument, ...names: string[]) => names.map(argument).filter(Boolean).join("  ");

const search = (argument: Argument) => ({ subject: joined(argument, "pattern", "path", "glob") });

/** The view of a call that one argument says all about. */
const about = (name: string) => (argument: Argument) => ({ subject: argument(name) });

const facts = (argument: Argument) => ({ subject: argument("content"), body: argument("content") });

const bare = () => ({ subject: "" });

const views = new Map<string, (argument: Argument) => ToolView>([
  ["read_file", about("path")],
  ["list_files", about("path")],
  ["write_file", (argument) => ({ subject: argument("path"), body: argument("content") })],
  [
    "edit_file",
    (argument) => ({
      subject: argument("path"),
      before: argument("old_string"),
      body: argument("new_string"),
    }),
  ],
  ["execute", (argument) => ({ subject: argument("command"), body: argument("command") })],
  ["check_job", about("job")],
  ["web_fetch", (argument) => ({ subject: argument("url"), body: argument("url") })],
  ["web_search", about("query")],
  ["glob_files", search],
  ["grep_files", search],
  ["memory_save", facts],
  ["memory_forget", facts],
  ["memory_search", about("query")],
  ["memory_get", about("path")],
  ["session_search", about("query")],
  ["session_list", bare],
  ["session_history", about("sessionId")],
  ["load_skill_through_path", (argument) => ({ subject: joined(argument, "skillId", "path") })],
  [
    "skill_manage",
    (argument) => ({
      subject: joined(argument, "action", "name", "file_path"),
      before: argument("old_string"),
      body: argument("new_string") || argument("file_content") || argument("content"),
    }),
  ],
  [
    "agent_generate",
    (argument) => ({
      subject: argument("name"),
      body: `${argument("description")}\n\n${argument("prompt")}`.trim(),
    }),
  ],
  ["agent_spawn", (argument) => ({ subject: joined(argument, "agent_id", "label"), body: argument("task") })],
  ["agent_send", (argument) => ({ subject: argument("agent_key"), body: argument("message") })],
  ["task_output", about("task_id")],
  ["task_list", bare],
  ["task_cancel", about("task_id")],
  [
    "schedule_manage",
    (argument) => ({ subject: joined(argument, "action", "name"), body: argument("prompt") }),
  ],
  ["plan_enter", bare],
  ["plan_write", (argument) => ({ subject: "", body: argument("content") })],
  ["plan_exit", (argument) => ({ subject: "", body: argument("summary") })],
]);

export const isCommand = (tool: string) => tool === "execute" || tool === "check_job";

/** Reads arguments that may be half written, or not JSON at all. What it can't read, it shows as written. */
export function viewOf(tool: string, source: string): ToolView {
  const fields = mcpToolName(tool) && fieldsOf(source);
  if (fields)
    return {
      subject: fields.map(([, value]) => value).join("  "),
      body: fields.map((field) => field.join(": ")).join("\n"),
    };
  const view = views.get(tool);
  const values = parseObject(source);
  if (!view || !values) return { subject: "", body: source };
  return view((name) => (typeof values[name] === "string" ? values[name] : ""));
}

export interface Todo {
  content: string;
  status: string;
}

/** The steps in the arguments of a `todo_write`, as far as they are written. */
export function todosOf(source: string): Todo[] {
  const todos = parseObject(source)?.todos;
  return (Array.isArray(todos) ? todos : []).flatMap((todo: unknown) => {
    const { content, status }: Record<string, unknown> = typeof todo === "object" ? { ...todo } : {};
    return typeof content === "string" ? { content, status: typeof status === "string" ? status : "" } : [];
  });
}

/** How a task ended, if the result of the call that gave it says so. One that went into the background does not. */
export const taskOutcomeOf = (result: string) =>
  /^Task \S+ \(.*\): (completed|failed|cancelled)\.(\n|$)/.exec(result)?.[1];

export function parseObject(source: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = parse(source);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? { ...value } : undefined;
  } catch {
    return undefined;
  }
}
