import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Model } from "@/api/types";
import { Callout } from "@/components/Callout";
import { Checkbox, TextField } from "@/components/Field";
import { SubjectPicker } from "@/features/directory/SubjectPicker";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { GroupChip } from "@/features/groups/GroupChip";
import { settingsQuery } from "@/features/installation/queries";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { blankIfZero } from "./profile";
import { setModelTerms } from "./queries";
import { prices } from "./terms";
import { useText } from "./text";

export function TermsDialog({ model, onClose }: { model: Model; onClose: () => void }) {
  const text = useText();
  const common = useCommonText();
  const currency = useQuery(settingsQuery).data?.currency ?? "…";
  const { terms } = model;
  const embeds = model.config?.embeds;
  const { values, bind } = useFields(
    Object.fromEntries(prices.map((price) => [price, blankIfZero(terms?.[price])])),
  );
  const [restricted, setRestricted] = useState(terms?.restricted ?? false);
  const [groupIds, setGroupIds] = useState(terms?.groupIds ?? []);
  return (
    <ActionDialog
      wide
      title={text.termsOf(model.name)}
      description={text.pricesHint(currency)}
      submitLabel={common.save}
      action={() =>
        setModelTerms(model.id, {
          ...Object.fromEntries(prices.map((price) => [price, Number(values[price])])),
          restricted,
          groupIds: restricted ? groupIds : [],
        })
      }
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        {(embeds ? prices.slice(0, 1) : prices).map((price) => (
          <TextField
            key={price}
            label={text.prices[price]}
            type="number"
            min={0}
            step="any"
            placeholder={price.startsWith("cache") ? text.asInput : "0"}
            {...bind(price)}
          />
        ))}
      </div>
      <div className="grid grid-cols-1 gap-3 border-t pt-4">
        <Checkbox
          label={text.restrict}
          checked={restricted}
          onChange={({ target }) => setRestricted(target.checked)}
        />
        {restricted && (
          <>
            <SubjectPicker
              label={text.addGroup}
              hint={text.restrictHint}
              kinds={["group"]}
              except={groupIds}
              onChange={(group) => group && setGroupIds([...groupIds, group.id])}
            />
            {groupIds.length === 0 ? (
              <Callout tone="warning" title={text.nobodyMay} />
            ) : (
              <div className="flex flex-wrap gap-2">
                {groupIds.map((id) => (
                  <GroupChip
                    key={id}
                    groupId={id}
                    onRemove={() => setGroupIds(groupIds.filter((other) => other !== id))}
                  />
                ))}
              </div>
            )}
            {model.isDefault && !embeds && <Callout tone="info" title={text.restrictsDefault} />}
          </>
        )}
      </div>
    </ActionDialog>
  );
}
