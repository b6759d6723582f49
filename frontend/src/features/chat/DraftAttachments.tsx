import { X } from "lucide-react";
import { IconButton } from "@/components/Button";
import { baseName } from "@/features/files/paths";
import { editDraft, useDraft } from "./drafts";
import { useText } from "./text";

export function DraftAttachments({ draftKey }: { draftKey: string }) {
  const text = useText();
  const { attachments } = useDraft(draftKey);
  if (attachments.length === 0) return null;
  return (
    <ul aria-label={text.attachments} className="mb-1 flex max-h-28 flex-wrap gap-1.5 overflow-y-auto">
      {attachments.map((path) => (
        <li key={path} className="flex max-w-56 items-center rounded-lg bg-sunken pl-2.5 text-[0.8125rem]">
          <span className="truncate">{baseName(path)}</span>
          <IconButton
            icon={X}
            label={text.remove(baseName(path))}
            onClick={() =>
              editDraft(draftKey, { attachments: attachments.filter((other) => other !== path) })
            }
          />
        </li>
      ))}
    </ul>
  );
}
