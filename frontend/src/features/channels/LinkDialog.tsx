import { useState } from "react";
import { Choices } from "@/components/Choices";
import { TextField } from "@/components/Field";
import { RevealDialog } from "@/features/requests/RevealDialog";
import { useKindText } from "./kindText";
import { useLinkText } from "./linkText";
import { type ChannelLink, createLinkCode } from "./queries";

interface Props {
  link: ChannelLink;
  title: string;
  onClose: () => void;
}

export function LinkDialog({ link, title, onClose }: Props) {
  const text = useLinkText();
  const kindText = useKindText()(link.kind);
  const [workspace, setWorkspace] = useState<"apart" | "own">("apart");
  const [senderName, setSenderName] = useState("");
  const privateHint = link.ownWorkspace ? text.ownHint : text.keeperHint(link.keeperName);
  return (
    <RevealDialog
      title={text.linkTitle(title)}
      description={link.public ? text.publicHint : privateHint}
      submitLabel={text.getCode}
      action={async () => ({
        title: text.sendTitle,
        description: `${kindText.linkHint} ${link.public ? text.sendPublicHint : text.sendHint}`,
        label: text.message,
        value: await createLinkCode(link.channelId, { ownWorkspace: workspace === "own", senderName }),
      })}
      onClose={onClose}
    >
      {link.public && (
        <TextField
          label={text.senderName(kindText.name)}
          required
          spellCheck={false}
          value={senderName}
          onChange={({ target }) => setSenderName(target.value)}
        />
      )}
      {!link.public && !link.ownWorkspace && (
        <Choices
          label={text.workspace}
          options={text.workspaces(link.keeperName)}
          value={workspace}
          onChange={setWorkspace}
        />
      )}
    </RevealDialog>
  );
}
