import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { Fragment, useState } from "react";
import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";
import { ShowMore } from "@/components/ShowMore";
import { Loaded } from "@/features/requests/Loaded";
import { ItemView } from "../ItemView";
import { replacedQuery } from "../queries";
import { useChat } from "../useChat";
import { UserBubble } from "../UserBubble";
import { useText } from "./text";

/** What a message took the place of, to read. That may itself have taken the place of something. */
export function EarlierVersions({ seq, onClose }: { seq: number; onClose: () => void }) {
  const text = useText();
  const { conversationId = "" } = useChat();
  const [trail, setTrail] = useState<number[]>([]);
  const query = useInfiniteQuery(replacedQuery(conversationId, trail.at(-1) ?? seq));
  const older = query.data?.runs.find(({ message }) => message?.replacesFrom)?.seq;
  return (
    <Dialog wide title={text.earlier} description={text.earlierHint} onClose={onClose}>
      <div className="grid grid-cols-1 gap-3">
        {(older !== undefined || trail.length > 0) && (
          <div className="flex gap-2">
            <Button
              small
              icon={ChevronLeft}
              disabled={!older}
              onClick={() => setTrail([...trail, older ?? seq])}
            >
              {text.older}
            </Button>
            <Button
              small
              icon={ChevronRight}
              disabled={trail.length === 0}
              onClick={() => setTrail(trail.slice(0, -1))}
            >
              {text.newer}
            </Button>
          </div>
        )}
        <ShowMore query={query} />
        <Loaded query={query}>
          {({ runs }) =>
            runs.map(({ id, message, items }) => (
              <Fragment key={id}>
                {message && !message.retryOf && !message.report && <UserBubble message={message} />}
                {items.map((item, index) => (
                  <ItemView key={index} nested item={item} held={false} streaming={false} />
                ))}
              </Fragment>
            ))
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
