import { useState } from "react";
import { Button } from "@/components/Button";
import { onDemand } from "@/components/onDemand";
import { contextOf, type Transcript } from "../transcript";
import { useText } from "./text";

const PromptDialog = onDemand(async () => (await import("./PromptDialog")).PromptDialog);

/** Shows how full the model's context is, and opens what fills it. */
export function ContextButton({
  conversationId,
  transcript,
}: {
  conversationId: string;
  transcript: Transcript;
}) {
  const text = useText();
  const [open, setOpen] = useState(false);
  const context = contextOf(transcript);
  if (!context) return null;
  const percent = Math.min(Math.ceil((100 * context.used) / context.room), 100);
  return (
    <>
      <Button
        small
        variant="ghost"
        aria-label={text.full(percent)}
        title={text.full(percent)}
        className="tabular-nums"
        onClick={() => setOpen(true)}
      >
        <svg aria-hidden viewBox="0 0 16 16" className="size-4 -rotate-90 fill-none stroke-[2.5]">
          <circle cx={8} cy={8} r={6} className="stroke-line-strong" />
          <circle
            cx={8}
            cy={8}
            r={6}
            pathLength={100}
            strokeDasharray={`${percent} 100`}
            className={percent >= 80 ? "stroke-warning" : "stroke-accent"}
          />
        </svg>
        {percent}%
      </Button>

      {open && <PromptDialog conversationId={conversationId} {...context} onClose={() => setOpen(false)} />}
    </>
  );
}
