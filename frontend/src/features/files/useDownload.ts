import { useMutation } from "@tanstack/react-query";
import { getFile } from "@/api/files";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/feedback/useErrorToast";
import { baseName } from "./paths";

export function useDownload(path: string) {
  const agent = useAgent();
  return useMutation({ mutationFn: () => downloadFile(agent.id, path), onError: useErrorToast() });
}

async function downloadFile(agentId: string, path: string) {
  const bytes = await (await getFile(agentId, path)).blob();
  // A blob URL has the console's origin. This type keeps a browser from ever rendering it.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: baseName(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
