import { type Location, useBeforeUnload, useBlocker } from "react-router";
import { DiscardDialog } from "./DiscardDialog";

/** `/agents/<id>/<page>`. The editor stays open when a chat moves to another conversation. */
const pageOf = ({ pathname }: Location) => pathname.split("/").slice(0, 4).join("/");

const warn = (event: BeforeUnloadEvent) => event.preventDefault();

/** While it is mounted, anything that would close the file asks first. */
export function UnsavedGuard({ path }: { path: string }) {
  useBeforeUnload(warn);
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      pageOf(currentLocation) !== pageOf(nextLocation) ||
      new URLSearchParams(nextLocation.search).get("file") !== path,
  );
  return blocker.state === "blocked" && <DiscardDialog onDiscard={blocker.proceed} onKeep={blocker.reset} />;
}
