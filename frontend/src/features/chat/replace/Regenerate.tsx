import { RefreshCw } from "lucide-react";
import { IconButton } from "@/components/Button";
import { useText } from "./text";
import { useReplace } from "./useReplace";

export function Regenerate({ runId }: { runId: string }) {
  const text = useText();
  const replace = useReplace(runId);
  return (
    <>
      <IconButton
        icon={RefreshCw}
        label={text.regenerate}
        className="-mx-1"
        busy={replace.busy}
        onClick={replace.start}
      />
      {replace.question}
    </>
  );
}
