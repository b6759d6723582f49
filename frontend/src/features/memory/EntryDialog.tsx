import { useState } from "react";
import { TextArea } from "@/components/Field";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useText } from "./text";

interface Props {
  title: string;
  submitLabel: string;
  initial: string;
  action: (fact: string) => Promise<unknown>;
  onClose: () => void;
}

export function EntryDialog({ initial, action, ...dialog }: Props) {
  const text = useText();
  const [fact, setFact] = useState(initial);
  return (
    // An entry is one line of its file.
    <ActionDialog {...dialog} action={() => action(fact.replace(/\s*\n\s*/g, " "))}>
      <TextArea
        label={text.fact}
        hint={text.factHint}
        required
        rows={3}
        value={fact}
        onChange={({ target }) => setFact(target.value)}
      />
    </ActionDialog>
  );
}
