import { useId, useState } from "react";
import { Checkbox, TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { useCatalogueText } from "./catalogueText";
import { ConfigField } from "./ConfigField";
import { type Approved, approveServer } from "./queries";

/** Without `stored`, it adds a server. */
export function ApproveDialog({ stored, onClose }: { stored?: Approved; onClose: () => void }) {
  const text = useCatalogueText();
  const common = useCommonText();
  const hintId = useId();
  const { values, bind } = useFields({
    config: stored?.config ?? "",
    description: stored?.description ?? "",
  });
  const [trusted, setTrusted] = useState(stored?.trusted ?? false);
  return (
    <ActionDialog
      wide
      title={stored?.name ?? text.approve}
      submitLabel={common.save}
      action={() => approveServer({ ...values, trusted })}
      onClose={onClose}
    >
      <ConfigField hint={text.configHint} {...bind("config")} />
      <TextField label={text.description} maxLength={500} {...bind("description")} />
      <div>
        <Checkbox
          label={text.trust}
          aria-describedby={hintId}
          checked={trusted}
          onChange={({ target }) => setTrusted(target.checked)}
        />
        <p id={hintId} className="mt-0.5 pl-6 text-xs text-muted">
          {text.trustHint}
        </p>
      </div>
    </ActionDialog>
  );
}
