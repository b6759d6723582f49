import { useState } from "react";
import { Checkbox, TextArea, TextField } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFields } from "@/hooks/useFields";
import { useCommonText } from "@/i18n/common";
import { lookUp } from "@/i18n/translations";
import type { Sketch } from "../queries";
import { linesOf } from "../settings";
import { StarterFields } from "../StarterFields";
import { useText as useFormText } from "../text";
import { useText } from "./text";
import { useCreate } from "./useCreate";

/** Shows all that the model wrote, since the person becomes its author. */
export function SketchDialog({ sketch, onClose }: { sketch: Sketch; onClose: () => void }) {
  const text = useText();
  const form = useFormText();
  const common = useCommonText();
  const create = useCreate();
  const { values, bind, set } = useFields({
    name: sketch.name,
    description: sketch.description,
    instructions: sketch.instructions,
    starters: sketch.starterPrompts.join("\n"),
  });
  const [abilities, setAbilities] = useState(sketch.abilities);
  const { starters, ...words } = values;
  return (
    <ActionDialog
      wide
      title={text.sketch}
      description={text.sketchHint}
      submitLabel={common.create}
      action={() => create({ ...words, abilities, settings: { starterPrompts: linesOf(starters) } })}
      onClose={onClose}
    >
      <TextField label={common.name} required {...bind("name")} />
      <TextArea rows={2} label={form.fields.description} {...bind("description")} />
      <TextArea label={form.instructions} rows={8} required {...bind("instructions")} />
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">{form.fields.starters}</legend>
        <StarterFields value={starters} onChange={(value) => set({ starters: value })} />
      </fieldset>
      {sketch.abilities.map((ability) => (
        <div key={ability.name} className="grid gap-1.5 card p-3 wrap-anywhere">
          <Checkbox
            label={lookUp(form.kinds, ability.kind)?.named(ability.name) ?? ability.name}
            checked={abilities.includes(ability)}
            onChange={({ target }) =>
              setAbilities(
                target.checked ? [...abilities, ability] : abilities.filter((other) => other !== ability),
              )
            }
          />
          <p className="text-muted">{ability.description}</p>
          <p className="text-[0.8125rem] whitespace-pre-wrap">{ability.instructions}</p>
        </div>
      ))}
    </ActionDialog>
  );
}
