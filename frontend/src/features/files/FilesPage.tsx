import { useAgent } from "@/features/agents/useAgent";
import { useText } from "./text";
import { Workspace } from "./Workspace";

export function FilesPage() {
  const text = useText();
  return (
    <>
      <title>{`${text.workspace} · ${useAgent().name}`}</title>
      <h1 className="sr-only">{text.workspace}</h1>
      <Workspace />
    </>
  );
}
