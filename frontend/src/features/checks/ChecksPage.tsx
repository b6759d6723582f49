import { useQuery } from "@tanstack/react-query";
import { FileText, ListChecks, Pencil, Play, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Button, IconButton } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Menu } from "@/components/Menu";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { Loaded } from "@/features/requests/Loaded";
import { searchFor } from "@/features/files/place";
import { useCommonText } from "@/i18n/common";
import { CheckDialog, EditCheckDialog } from "./CheckDialog";
import { CheckRow } from "./CheckRow";
import { type Check, checksQuery, deleteCheck, type Plan, type Trial } from "./queries";
import { RunControls } from "./RunControls";
import { Summary } from "./Summary";
import { useText } from "./text";
import { type Trying, useTrial } from "./useTrial";

const ofDraft: Plan = {};

export function ChecksPage() {
  return (
    <NeedsLevel least="edit">
      <Checks />
    </NeedsLevel>
  );
}

function Checks() {
  const text = useText();
  const agent = useAgent();
  const checks = useQuery(checksQuery(agent.id));
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={text.checks}
      description={text.hint}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          {text.add}
        </Button>
      }
    >
      <Loaded query={checks}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={ListChecks} title={text.none} hint={text.noneHint} />
          ) : (
            <CheckList checks={list} />
          )
        }
      </Loaded>
      {adding && <CheckDialog agentId={agent.id} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function CheckList({ checks }: { checks: Check[] }) {
  const text = useText();
  const trying = useTrial(useAgent().id, ofDraft);
  const { trial, preview, running } = trying;
  const whole = trial && (trial.problem !== "" || checks.every((check) => resultIn(trial, check)));
  const summarised = whole ? trial : preview.data;
  return (
    <div className="grid grid-cols-1 gap-3">
      <RunControls trying={trying} />
      {summarised && !running && <Summary trial={summarised} />}
      <Rows label={text.checks}>
        {checks.map((check) => (
          <CheckItem key={check.path} check={check} trying={trying} />
        ))}
      </Rows>
    </div>
  );
}

/** A result is of one version of a check. */
const resultIn = (trial: Trial | undefined, { path, version }: Check) =>
  trial?.checks.find((one) => one.path === path && one.version === version);

function CheckItem({ check, trying }: { check: Check; trying: Trying }) {
  const text = useText();
  const common = useCommonText();
  const agentId = useAgent().id;
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const { path, name, problem } = check;
  const { trial, preview } = trying;
  const tried = resultIn(trial, check);
  const openFile = () => void navigate({ pathname: `/agents/${agentId}/files`, search: searchFor({ path }) });
  return (
    <CheckRow
      check={{ ...(tried ?? resultIn(preview.data, check)), ...check }}
      summary={check.summary}
      labels={{ candidate: text.draft }}
      source={trial && tried ? { trialId: trial.id } : { agentId, plan: { checks: [path] } }}
    >
      {!problem && (
        <IconButton
          icon={Play}
          label={text.run(name)}
          disabled={trying.running}
          onClick={() => trying.start({ checks: [path], fresh: true })}
        />
      )}
      <Menu
        subject={name}
        items={[
          !problem && { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
          { label: text.openFile, icon: FileText, onSelect: openFile },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
        ]}
      />
      {dialog === "edit" && <EditCheckDialog agentId={agentId} check={check} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={name}
          description={text.deleteHint}
          action={() => deleteCheck(agentId, check)}
          onClose={close}
        />
      )}
    </CheckRow>
  );
}
