import { toast } from "sonner";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { type Incoming, maxIncoming } from "@/hooks/incomingFiles";
import { useFileDrop } from "@/hooks/useFileDrop";
import { reveal } from "../treeState";
import { useText } from "./text";
import { upload } from "./uploads";

/** Takes files into a folder: those given to `add`, and those dropped where `handlers` is spread. */
export function useUpload(folder: string) {
  const text = useText();
  const agent = useAgent();
  const add = (files: Incoming[]) => {
    if (files.length === 0) toast.error(text.noFiles);
    else if (files.length > maxIncoming) toast.error(text.tooMany(maxIncoming));
    else void upload(agent.id, folder, files).then(() => reveal(agent.id, [`${folder}/`]));
  };
  const { over, handlers } = useFileDrop(add, useErrorToast());
  return { add, over, handlers: isLost(agent) ? undefined : handlers };
}
