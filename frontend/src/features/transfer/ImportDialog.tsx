import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { toast } from "sonner";
import { Button } from "@/components/Button";
import { Dialog, DialogActions } from "@/components/Dialog";
import { Disclosure } from "@/components/Disclosure";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { revert } from "@/features/history/queries";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { ConsentHint } from "./ConsentHint";
import { EncodingField } from "./EncodingField";
import { importZip, type Report } from "./queries";
import { ReportView } from "./ReportView";
import { useText } from "./text";
import type { Upload } from "./upload";
import { UploadPicker } from "./UploadPicker";

interface Props {
  /** The draft to add to. Without it, the import makes a new agent. */
  agentId?: string;
  onClose: () => void;
}

export function ImportDialog({ agentId, onClose }: Props) {
  const text = useText();
  const [report, setReport] = useState<Report>();
  return (
    <Dialog
      wide
      title={report ? text.imported : agentId ? text.importInto : text.importNew}
      description={report ? undefined : agentId ? text.intoHint : text.newHint}
      onClose={onClose}
    >
      {report ? (
        <Outcome report={report} isNew={!agentId} onClose={onClose} />
      ) : (
        <ImportForm agentId={agentId} onDone={setReport} />
      )}
    </Dialog>
  );
}

function ImportForm({ agentId, onDone }: { agentId?: string; onDone: (report: Report) => void }) {
  const text = useText();
  const common = useCommonText();
  const [upload, setUpload] = useState<Upload>();
  const [more, setMore] = useState(false);
  const { values, bind } = useFields({ name: "", folder: "", encoding: "" });
  const send = useMutation({
    mutationFn: async (chosen: Upload) => importZip(agentId, await chosen.zip(), values),
    onSuccess: onDone,
    onError: () => setMore(true),
    gcTime: 0,
  });
  return (
    <Form onSubmit={() => upload && send.mutate(upload)}>
      <UploadPicker value={upload} onChange={setUpload} />
      {!agentId && <TextField label={common.name} hint={text.nameHint} {...bind("name")} />}
      <Disclosure open={more} onToggle={setMore} className="font-medium">
        {text.more}
      </Disclosure>
      {more && (
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField label={text.folder} hint={text.folderHint} {...bind("folder")} />
          <EncodingField {...bind("encoding")} />
        </div>
      )}
      <ConsentHint />
      <ErrorNotice error={send.error} />
      <DialogActions>
        <Button type="submit" variant="primary" disabled={!upload} busy={send.isPending}>
          {text.import}
        </Button>
      </DialogActions>
    </Form>
  );
}

function Outcome({ report, isNew, onClose }: { report: Report; isNew: boolean; onClose: () => void }) {
  const text = useText();
  const navigate = useNavigate();
  const undo = useMutation({
    mutationFn: () => revert(report.agentId, report.revisionId),
    onSuccess() {
      toast.success(text.undone);
      onClose();
    },
  });
  return (
    <div className="grid grid-cols-1 gap-4">
      <ReportView report={report} />
      <ErrorNotice error={undo.error} />
      <div className="flex flex-wrap justify-end gap-2">
        {!isNew && report.revisionId && (
          <Button busy={undo.isPending} onClick={() => undo.mutate()}>
            {text.undo}
          </Button>
        )}
        <Button
          variant="primary"
          onClick={isNew ? () => void navigate(`/agents/${report.agentId}/chat`) : onClose}
        >
          {isNew ? text.open : text.done}
        </Button>
      </div>
    </div>
  );
}
