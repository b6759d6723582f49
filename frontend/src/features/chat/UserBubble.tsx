import { useQuery } from "@tanstack/react-query";
import type { Attachment, UserMessage } from "@/api/types";
import { BlobImage } from "@/components/BlobImage";
import { useAgent } from "@/features/agents/useAgent";
import { isPicture } from "@/features/files/content";
import { FileChip, FileLink } from "@/features/files/FileLink";
import { baseName } from "@/features/files/paths";
import { pictureQuery } from "@/features/files/queries";
import { useText } from "./text";

export function UserBubble({ message }: { message: UserMessage }) {
  const text = useText();
  return (
    <article aria-label={text.yourMessage} className="ml-auto flex max-w-[85%] flex-col items-end gap-2">
      {message.attachments.length > 0 && (
        <div className="flex max-w-full flex-wrap items-end justify-end gap-2">
          {message.attachments.map((attachment, index) => (
            <Attached key={index} attachment={attachment} />
          ))}
        </div>
      )}
      {message.text.trim() && (
        <p className="rounded-2xl rounded-br-md bg-accent-soft px-4 py-2.5 text-[0.9375rem] leading-6 wrap-anywhere whitespace-pre-wrap">
          {message.text.trim()}
        </p>
      )}
    </article>
  );
}

function Attached({ attachment }: { attachment: Attachment }) {
  const { path, mediaType, size } = attachment;
  const { data: picture } = useQuery({
    ...pictureQuery(useAgent().id, attachment),
    enabled: isPicture(mediaType, size),
  });
  if (!picture) return <FileChip path={path} />;
  return (
    <FileLink path={path} className="rounded-xl">
      <BlobImage
        blob={picture}
        alt={baseName(path)}
        className="max-h-48 min-h-8 max-w-full min-w-8 rounded-xl border object-contain"
      />
    </FileLink>
  );
}
