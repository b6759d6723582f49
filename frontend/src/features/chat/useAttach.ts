import { useIsMutating, useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useNamedErrorToast } from "@/features/requests/useErrorToast";
import { createUnderFreeName } from "@/features/files/queries";
import type { Incoming } from "@/hooks/incomingFiles";
import { editDraft, readDraft } from "./drafts";
import { useText } from "./text";
import { useChat } from "./useChat";

const maxAttachments = 20;

/** Stores files in the workspace and adds them to the draft. */
export function useAttach() {
  const text = useText();
  const { agent, draftKey } = useChat();
  const mutationKey = ["attach", draftKey];
  const uploading = useIsMutating({ mutationKey });
  const report = useNamedErrorToast();
  const upload = useMutation({
    mutationKey,
    async mutationFn(file: Incoming) {
      const { path } = await createUnderFreeName(agent.id, `uploads/${file.path}`, await file.open());
      editDraft(draftKey, { attachments: [...readDraft(draftKey).attachments, path] });
    },
    onError: (error, { path }) => report(error, path),
  });

  const add = (files: Incoming[]) => {
    if (readDraft(draftKey).attachments.length + uploading + files.length > maxAttachments) {
      toast.error(text.tooManyAttachments(maxAttachments));
      return;
    }
    for (const file of files) upload.mutate(file);
  };
  return { add, uploading: uploading > 0 };
}
