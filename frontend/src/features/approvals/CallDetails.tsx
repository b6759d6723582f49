import { useState } from "react";
import { usePersonal } from "@/api/session";
import type { Approval } from "@/api/types";
import { Disclosure } from "@/components/Disclosure";
import { hasInvisible } from "@/components/invisible";
import { Literal } from "@/components/Literal";
import { Patch } from "@/components/Patch";
import { parseObject } from "@/features/chat/toolView";
import { Grounds } from "@/features/rules/Grounds";
import { fieldsOf, mcpToolName } from "@/features/tools/calls";
import { useText } from "./text";

const code = "rounded-lg border bg-canvas px-3 py-2 text-xs leading-5 wrap-anywhere whitespace-pre-wrap";

// The chat scrolls to the buttons, so the risk and the start of a command with more lines may be out of sight.
const longFrom = 5;

// The server marks where it cuts. A whole diff ends in a newline, and whole arguments in a brace.
const isCut = (shown: string) => shown.endsWith("…");

/** All that is known of what a call would do, and why it asks. */
export function CallDetails({ approval, risk }: { approval: Approval; risk: string }) {
  const text = useText();
  const { tool, target, destinations, patch } = approval;
  const command = tool === "execute" ? parseObject(approval.arguments) : undefined;
  const fields = mcpToolName(tool) || tool === "schedule_manage" ? fieldsOf(approval.arguments) : undefined;
  const onHost = usePersonal() && tool === "execute";
  const lines = target.split("\n").length;
  // Unless the target, the fields or the diff says it all, the arguments are what is being approved.
  const [open, setOpen] = useState(
    !patch && !fields && !["execute", "web_fetch", "read_file"].includes(tool),
  );
  return (
    <div className="grid grid-cols-1 gap-3 p-3.5">
      {target && (
        // It has no scrollbar to hide its end behind, and keeps its order among right-to-left letters.
        <pre className={code}>
          <bdo dir="ltr">
            <Literal>{target}</Literal>
          </bdo>
        </pre>
      )}
      {fields?.map(([name, value]) => (
        <div key={name} className="grid grid-cols-1 gap-1">
          <span className="text-[0.8125rem] wrap-anywhere text-muted">
            <Literal>{name}</Literal>
          </span>
          <pre className={code}>
            <Literal>{value}</Literal>
          </pre>
        </div>
      ))}
      {lines > longFrom && <p className="font-medium">{text.lines(lines, risk)}</p>}
      {hasInvisible(target) && <p className="font-medium text-warning">{text.invisible}</p>}
      {typeof command?.working_directory === "string" && (
        <Fact name={text.folder} value={command.working_directory} />
      )}
      {onHost && <p>{text.onHost}</p>}
      {command?.background === true && <p>{text.background}</p>}
      {destinations.length > 0 && <Fact name={text.destinations} value={destinations.join(", ")} />}
      {tool === "execute" && destinations.length > 0 && <p>{text.credentials}</p>}
      <Grounds
        decision={approval.asked}
        shown={[target, ...(destinations.length === 1 ? destinations : [])]}
      />
      {patch && (
        <div
          role="group"
          aria-label={text.changes}
          tabIndex={0}
          className="max-h-96 overflow-y-auto rounded-lg border"
        >
          <Patch literal patch={patch} />
        </div>
      )}
      {isCut(patch || approval.arguments) && <p className="font-medium text-warning">{text.cut}</p>}
      <Disclosure open={open} onToggle={setOpen} className="justify-self-start text-[0.8125rem] text-muted">
        {text.arguments}
      </Disclosure>
      {open && (
        <pre tabIndex={0} className={`${code} max-h-72 overflow-y-auto`}>
          <Literal>{approval.arguments}</Literal>
        </pre>
      )}
    </div>
  );
}

function Fact({ name, value }: { name: string; value: string }) {
  return (
    <p className="wrap-anywhere">
      <span className="text-muted">{name}</span>{" "}
      <code className="text-xs">
        <Literal>{value}</Literal>
      </code>
    </p>
  );
}
