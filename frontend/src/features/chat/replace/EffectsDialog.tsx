import { Literal } from "@/components/Literal";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useToolName } from "@/features/rules/toolText";
import { readTranscript } from "../queries";
import { effectsFrom } from "../transcript";
import { useChat } from "../useChat";
import { useText } from "./text";

const mostNamed = 8;

interface Props {
  runId: string;
  action: () => Promise<void>;
  onClose: () => void;
}

export function EffectsDialog({ runId, action, onClose }: Props) {
  const text = useText();
  const toolName = useToolName();
  const { conversationId = "" } = useChat();
  const { paths, tools } = effectsFrom(readTranscript(conversationId), runId);
  return (
    <ActionDialog
      title={text.effects}
      description={text.effectsHint}
      submitLabel={text.goOn}
      action={action}
      onClose={onClose}
    >
      <Named heading={text.files} names={paths} />
      <Named heading={text.tools} names={tools.map((tool) => toolName(tool))} />
    </ActionDialog>
  );
}

function Named({ heading, names }: { heading: string; names: string[] }) {
  const text = useText();
  if (names.length === 0) return null;
  return (
    <div>
      <p>{heading}</p>
      <ul className="mt-1.5 list-disc pl-5 font-medium wrap-anywhere marker:text-muted">
        {names.slice(0, mostNamed).map((name) => (
          <li key={name}>
            <Literal>{name}</Literal>
          </li>
        ))}
        {names.length > mostNamed && <li>{text.more(names.length - mostNamed)}</li>}
      </ul>
    </div>
  );
}
