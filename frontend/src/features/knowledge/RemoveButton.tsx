import { Trash2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/Button";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { baseName } from "@/features/files/paths";
import { removeEntry } from "@/features/files/queries";
import { useText } from "./text";

export function RemoveButton({ file: { path, mount } }: { file: { path: string; mount: string } }) {
  const text = useText();
  const agent = useAgent();
  const [asking, setAsking] = useState(false);
  if (mount !== "personal" && !hasLevel(agent, "edit")) return null;
  return (
    <>
      <IconButton icon={Trash2} label={text.remove(baseName(path))} onClick={() => setAsking(true)} />
      {asking && (
        <DeleteDialog
          name={baseName(path)}
          description={text.removeHint}
          action={() => removeEntry(agent.id, { path, folder: false, version: "" })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
