import { useQuery } from "@tanstack/react-query";
import { Brain, Plus } from "lucide-react";
import { useState } from "react";
import type { MemoryEntry } from "@/api/types";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { FileChip } from "@/features/files/FileLink";
import { LoadedList } from "@/features/requests/LoadedList";
import { useCommonText } from "@/i18n/common";
import { EntryDialog } from "./EntryDialog";
import { MemoryRow } from "./MemoryRow";
import { addEntry, correctEntry, forgetEntry, memoryQuery } from "./queries";
import { useText } from "./text";

type Asked = { to: "add" } | { to: "correct" | "forget"; entry: MemoryEntry };

export function MemoryPage() {
  return (
    <NeedsLevel least="run">
      <Memory />
    </NeedsLevel>
  );
}

function Memory() {
  const text = useText();
  const common = useCommonText();
  const agent = useAgent();
  const memory = useQuery(memoryQuery(agent.id));
  // Held here and not in a row, which goes when the agent changes its entry meanwhile.
  const [asked, setAsked] = useState<Asked>();
  const close = () => setAsked(undefined);
  return (
    <Page
      title={text.memory}
      description={text.memoryHint(agent.name)}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setAsked({ to: "add" })}>
          {text.add}
        </Button>
      }
    >
      <LoadedList query={memory} empty={<Empty icon={Brain} title={text.none} hint={text.noneHint} />}>
        {(entries) => (
          <>
            <Rows label={text.memory}>
              {entries.map((entry, index) => (
                // A file that was written by hand may have the same line twice.
                <MemoryRow
                  key={`${entry.id}/${index}`}
                  entry={entry}
                  onAsk={(to) => setAsked({ to, entry })}
                />
              ))}
            </Rows>
            <p className="flex flex-wrap items-center gap-2 text-[0.8125rem] text-muted">
              {text.keptIn}
              <FileChip path="MEMORY.md" />
            </p>
          </>
        )}
      </LoadedList>
      {asked?.to === "add" && (
        <EntryDialog
          title={text.add}
          submitLabel={text.remember}
          initial=""
          action={(fact) => addEntry(agent.id, fact)}
          onClose={close}
        />
      )}
      {asked?.to === "correct" && (
        <EntryDialog
          title={text.correctTitle}
          submitLabel={common.save}
          initial={asked.entry.text}
          action={(fact) => correctEntry(agent.id, asked.entry.id, fact)}
          onClose={close}
        />
      )}
      {asked?.to === "forget" && (
        <ActionDialog
          danger
          title={text.forgetTitle}
          description={text.forgetHint}
          submitLabel={text.forget}
          action={() => forgetEntry(agent.id, asked.entry.id)}
          onClose={close}
        >
          <p className="border-l-2 pl-3 wrap-anywhere">{asked.entry.text}</p>
        </ActionDialog>
      )}
    </Page>
  );
}
