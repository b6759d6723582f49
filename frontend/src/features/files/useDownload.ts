import { useMutation } from "@tanstack/react-query";
import { saveAs } from "@/api/download";
import { getFile } from "@/api/files";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { baseName } from "./paths";

export function useDownload(path: string, version?: string) {
  const agent = useAgent();
  return useMutation({
    mutationFn: async () => saveAs(await (await getFile(agent.id, path, { version })).blob(), baseName(path)),
    onError: useErrorToast(),
  });
}
