import { Fragment, useEffect } from "react";
import { Link } from "react-router";
import { usePersonal } from "@/api/session";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { onDemand } from "@/components/onDemand";
import { useAccessText } from "./accessText";
import { barActions, setBarDialog, useBarDialog } from "./barActions";
import { hasLevel, isLost } from "./levels";
import { useAgent } from "./useAgent";

const dialogs = {
  fork: onDemand(async () => (await import("./ForkDialog")).ForkDialog),
  publish: onDemand(async () => (await import("@/features/versions/PublishDialog")).PublishDialog),
  share: onDemand(async () => (await import("@/features/sharing/ShareDialog")).ShareDialog),
};
const FolderBar = onDemand(async () => (await import("@/features/personal/FolderBar")).FolderBar);

const close = () => setBarDialog();

/** Above each of an agent's pages: which definition the user has before them, and what they may do with it. */
export function AgentBar() {
  const text = useAccessText();
  const agent = useAgent();
  const opened = useBarDialog();
  useEffect(() => close, [agent.id]);
  if (usePersonal()) return <FolderBar />;
  if (isLost(agent)) return <LostNotice />;

  const edits = hasLevel(agent, "edit");
  const behind = agent.publishedVersion > 0 && agent.unpublishedChanges;
  return (
    <section
      aria-label={text.bar}
      className="flex min-h-11 shrink-0 items-center gap-1.5 border-b bg-sunken py-1.5 pr-2.5 pl-4 text-[0.8125rem]"
    >
      <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-0.5 text-muted">
        <span className="max-w-full truncate font-medium text-ink">
          {edits ? text.onDraft : text.sharedBy(agent.ownerName)}
        </span>{" "}
        <span>{edits ? text.othersGet(agent.publishedVersion) : text.youGet(agent.publishedVersion)}</span>{" "}
        {behind && <Badge accent>{text.unpublished}</Badge>}
      </p>
      {barActions(agent).map(({ dialog, icon }) => {
        const Dialog = dialogs[dialog];
        return (
          <Fragment key={dialog}>
            <Button
              small
              variant={behind && dialog === "publish" ? "primary" : "secondary"}
              icon={icon}
              onClick={() => setBarDialog(dialog)}
            >
              <span className="max-sm:sr-only">{text[dialog]}</span>
            </Button>
            {dialog === opened && <Dialog onClose={close} />}
          </Fragment>
        );
      })}
    </section>
  );
}

function LostNotice() {
  const text = useAccessText();
  return (
    <div className="shrink-0 border-b p-2.5">
      <Callout tone="info" title={text.lost(useAgent().name)} detail={text.lostHint}>
        <Link to="/account/data" className="link">
          {text.toMyData}
        </Link>
      </Callout>
    </div>
  );
}
