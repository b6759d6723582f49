import { Download } from "lucide-react";
import { Button } from "@/components/Button";
import { useDownload } from "@/features/files/useDownload";
import { useText } from "./text";

/** One of the editor's own files, which the form can't show and saving will copy. */
export function CopiedFile({ path, version }: { path: string; version: string }) {
  const text = useText();
  const download = useDownload(path, version);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="min-w-48 flex-1 text-[0.8125rem] text-muted">{text.copied}</p>
      <Button small icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
        {text.lookAtCopy}
      </Button>
    </div>
  );
}
