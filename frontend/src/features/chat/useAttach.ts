import { useIsMutating, useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useErrorToast } from "@/features/feedback/useErrorToast";
import { createUnderFreeName } from "@/features/files/queries";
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
  const upload = useMutation({
    mutationKey,
    async mutationFn(file: File) {
      const { path } = await createUnderFreeName(agent.id, `uploads/${file.name}`, file);
      editDraft(draftKey, { attachments: [...readDraft(draftKey).attachments, path] });
    },
    onError: useErrorToast(),
  });

  const add = (files: File[]) => {
    if (readDraft(draftKey).attachments.length + uploading + files.length > maxAttachments) {
      toast.error(text.tooManyAttachments(maxAttachments));
      return;
    }
    for (const file of files) upload.mutate(file);
  };
  return { add, uploading: uploading > 0 };
}
