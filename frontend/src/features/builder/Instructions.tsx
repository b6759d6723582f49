import { Callout } from "@/components/Callout";
import { TextArea } from "@/components/Field";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import type { Content } from "@/features/files/content";
import { Conflict } from "@/features/files/editor/Conflict";
import type { Editing } from "@/features/files/editor/useBuffer";
import { FileChip } from "@/features/files/FileLink";
import { useText } from "./text";
import { textChange } from "./textChange";

export const instructionsPath = "AGENTS.md";

interface Props {
  editing: Editing;
  stored: Content;
  onLeave: () => void;
}

/** The file editor's buffer behind a plain box, so the two keep bytes and meet conflicts alike. */
export function Instructions({ editing, stored, onLeave }: Props) {
  const text = useText();
  const value = editing.buffer?.document.toString();
  if (value === undefined)
    return (
      <Callout tone="info" title={text.notEditable}>
        <FileChip path={instructionsPath} />
      </Callout>
    );
  return (
    <>
      <TextArea
        label={text.instructions}
        hint={text.instructionsHint}
        placeholder={text.instructionsExample}
        rows={10}
        value={value}
        onChange={({ target }) => editing.edit(textChange(value, target.value))}
        onBlur={onLeave}
      />
      {editing.conflict ? (
        <Conflict editing={editing} stored={stored} />
      ) : (
        editing.dirty && <ErrorNotice error={editing.error} onRetry={editing.save} />
      )}
    </>
  );
}
