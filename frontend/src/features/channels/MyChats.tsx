import { useInfiniteQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Row, Rows } from "@/components/Row";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { LoadedList } from "@/features/requests/LoadedList";
import { LinkDialog } from "./LinkDialog";
import { useLinkText } from "./linkText";
import { type ChannelLink, linksQuery, refetchInterval, unlink } from "./queries";

export function MyChats() {
  const text = useLinkText();
  const links = useInfiniteQuery({ ...linksQuery, refetchInterval });
  return (
    <>
      <p className="text-muted">{text.hint}</p>
      <LoadedList
        query={links}
        empty={<Empty icon={MessagesSquare} title={text.none} hint={text.noneHint} />}
      >
        {(list) => (
          <Rows label={text.channels}>
            {list.map((link) => (
              <LinkRow key={link.channelId} link={link} />
            ))}
          </Rows>
        )}
      </LoadedList>
    </>
  );
}

function LinkRow({ link }: { link: ChannelLink }) {
  const text = useLinkText();
  const [dialog, setDialog] = useState<"link" | "unlink">();
  const close = () => setDialog(undefined);
  const { channelId, channelName, agentName, keeperName, ownWorkspace, senderId, senderName } = link;
  const title = `${agentName} · ${channelName}`;
  const unlinkHint = ownWorkspace ? text.unlinkOwnHint : text.unlinkApartHint;
  return (
    <Row
      icon={<MessagesSquare className="text-muted" />}
      title={title}
      badges={senderId && <Badge accent>{text.linked}</Badge>}
      facts={[
        senderId && text.as(senderName ? `${senderName} (${senderId})` : senderId),
        senderId && !link.public && (ownWorkspace ? text.inOwn : text.inApart),
        keeperName && text.keptBy(keeperName),
      ]}
    >
      <Button small onClick={() => setDialog(senderId ? "unlink" : "link")}>
        {senderId ? text.unlink : text.link}
      </Button>
      {dialog === "link" && <LinkDialog link={link} title={title} onClose={close} />}
      {dialog === "unlink" && (
        <ActionDialog
          danger
          title={text.unlinkTitle(title)}
          description={link.public ? text.unlinkPublicHint : unlinkHint}
          submitLabel={text.unlink}
          action={() => unlink(channelId)}
          onClose={close}
        />
      )}
    </Row>
  );
}
