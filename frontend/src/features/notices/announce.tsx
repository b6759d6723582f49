import { useEffect, useEffectEvent, useState } from "react";
import type { NavigateFunction } from "react-router";
import { toast } from "sonner";
import { whenUserLeaves } from "@/api/queryClient";
import { Button } from "@/components/Button";
import { readTranscript } from "@/features/chat/queries";
import { refreshConversations } from "@/features/conversations/queries";
import { lookUp } from "@/i18n/translations";
import { useText } from "./text";

/** The end of a run, or a request for approval, by its id. */
export interface News {
  id: string;
  status: string;
  agentId: string;
  conversationId: string;
  conversationTitle: string;
}

// A toast names a conversation, and in a hidden tab it waits for whoever comes next.
whenUserLeaves(() => toast.dismiss());

/** A transcript grows only while it is on the screen. */
function wasSeen({ id, status, conversationId }: News) {
  const { pathname } = location;
  const inView =
    pathname.endsWith(`/${conversationId}`) || (pathname === "/approvals" && status === "awaiting_approval");
  return (
    (inView && !document.hidden) ||
    readTranscript(conversationId).events.some(
      (event) => (event.runEnded ? event.runId : event.approvalRequested?.id) === id,
    )
  );
}

/** Each conversation has one toast, for the latest news of it. */
export function announce(all: News[], navigate: NavigateFunction) {
  for (const news of all.filter((one) => !wasSeen(one)).toReversed()) {
    const { agentId, conversationId: id } = news;
    const open = () => {
      toast.dismiss(id);
      void navigate(`/agents/${agentId}/chat/${id}`);
    };
    toast(<Announcement key={news.id} news={news} onOpen={open} />, {
      id,
      duration: 10_000,
      classNames: { content: "min-w-0 flex-1" },
    });
    void refreshConversations();
  }
}

// Browsers have none outside a secure context.
const permissionNow = () => ("Notification" in window ? Notification.permission : "denied");

function Announcement({ news, onOpen }: { news: News; onOpen: () => void }) {
  const text = useText();
  const title = lookUp(text.news, news.status) ?? text.news.completed;
  const [permission, setPermission] = useState(permissionNow);
  const notifySystem = useEffectEvent(() => {
    if (!document.hidden || permission !== "granted") return;
    try {
      new Notification(title, { body: news.conversationTitle, tag: news.id }).onclick = () => {
        window.focus();
        onOpen();
      };
    } catch {
      // Phones allow them only from a service worker. The toast waits until the tab is shown.
    }
  });
  useEffect(() => notifySystem(), []);
  return (
    <div className="flex items-center gap-3">
      <div className="min-w-0 flex-1">
        <p className="font-medium">{title}</p>
        <p className="truncate text-[0.8125rem] text-muted">{news.conversationTitle}</p>
        {permission === "default" && (
          <button
            type="button"
            className="mt-1 text-xs link"
            onClick={() => void Notification.requestPermission().then(setPermission)}
          >
            {text.notifyMe}
          </button>
        )}
      </div>
      <Button small onClick={onOpen}>
        {text.open}
      </Button>
    </div>
  );
}
