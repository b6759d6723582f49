import { createPatch } from "diff";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Disclosure } from "@/components/Disclosure";
import { Patch } from "@/components/Patch";
import type { Content } from "../content";
import { sourceOf } from "./buffer";
import { DiscardDialog } from "./DiscardDialog";
import { useText } from "./text";
import type { Editing } from "./useBuffer";

/** The stored file moved on while it was being edited. Both ways of saving keep both versions. */
export function Conflict({ editing, stored }: { editing: Editing; stored: Content }) {
  const text = useText();
  const [comparing, setComparing] = useState(false);
  const [discarding, setDiscarding] = useState(false);
  const gone = stored.kind === "missing";
  return (
    <>
      <Callout
        tone="warning"
        title={gone ? text.goneMeanwhile : text.changedMeanwhile}
        detail={gone ? undefined : text.conflictHint}
      >
        <Button small disabled={editing.busy} onClick={editing.overwrite}>
          {text.saveMine}
        </Button>
        {!gone && (
          <Button small disabled={editing.busy} onClick={editing.saveCopy}>
            {text.saveCopy}
          </Button>
        )}
        <Button small variant="ghost" onClick={() => setDiscarding(true)}>
          {text.discardMine}
        </Button>
      </Callout>
      {stored.kind === "text" && editing.buffer && (
        <div>
          <Disclosure open={comparing} onToggle={setComparing} className="h-7 text-muted">
            {text.compare}
          </Disclosure>
          {comparing && (
            <Patch
              patch={
                createPatch("", stored.source, sourceOf(editing.buffer), "", "", { timeout: 200 }) ??
                ` ${text.tooDifferent}`
              }
            />
          )}
        </div>
      )}
      {discarding && <DiscardDialog onDiscard={editing.discard} onKeep={() => setDiscarding(false)} />}
    </>
  );
}
