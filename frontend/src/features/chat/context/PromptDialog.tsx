import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Prompt } from "@/api/types";
import { Callout } from "@/components/Callout";
import { Dialog } from "@/components/Dialog";
import { Disclosure } from "@/components/Disclosure";
import { Literal } from "@/components/Literal";
import { Meter } from "@/components/Meter";
import { Rows } from "@/components/Row";
import { Loaded } from "@/features/requests/Loaded";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { promptQuery } from "../queries";
import { useText } from "./text";

interface Props {
  conversationId: string;
  used: number;
  room: number;
  onClose: () => void;
}

export function PromptDialog({ conversationId, used, room, onClose }: Props) {
  const text = useText();
  const format = useFormat();
  const prompt = useQuery(promptQuery(conversationId));
  return (
    <Dialog wide title={text.title} description={text.hint} onClose={onClose}>
      <div className="grid grid-cols-1 gap-4">
        <Meter
          label={text.context}
          value={used}
          max={room}
          caption={text.tokens(format.number(used), format.number(room))}
        />
        <Loaded query={prompt}>{(loaded) => <Parts prompt={loaded} />}</Loaded>
      </div>
    </Dialog>
  );
}

function Parts({ prompt }: { prompt: Prompt }) {
  const text = useText();
  return (
    <>
      {prompt.concealed && <Callout tone="info" title={text.concealed} />}
      <Rows label={text.title}>
        <Part name={text.system} content={prompt.system} />
        <Part name={text.tools} content={prompt.tools.join(", ")} />
        {prompt.omitted > 0 && <li className="px-3.5 py-2.5 text-muted">{text.omitted(prompt.omitted)}</li>}
        {prompt.messages.map(({ role, text: content }, index) => (
          <Part key={index} name={lookUp(text.roles, role) ?? role} content={content} />
        ))}
      </Rows>
    </>
  );
}

function Part({ name, content }: { name: string; content: string }) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <Disclosure open={open} onToggle={setOpen} className="h-10 w-full px-2.5 -outline-offset-2">
        <span className="shrink-0 font-medium">{name}</span>{" "}
        {!open && <span className="truncate text-muted">{content.slice(0, 120)}</span>}
      </Disclosure>
      {open && (
        <pre
          tabIndex={0}
          className="max-h-96 overflow-y-auto px-3.5 pb-3 text-xs leading-5 wrap-anywhere whitespace-pre-wrap -outline-offset-2"
        >
          <Literal>{content}</Literal>
        </pre>
      )}
    </li>
  );
}
