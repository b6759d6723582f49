import { Ellipsis, type LucideIcon } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useCommonText } from "@/i18n/common";
import { IconButton } from "./Button";
import { Fallback } from "./Fallback";
import { fetchSoon } from "./onDemand";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  onSelect: () => void;
}

interface Props {
  /** The name of the thing that the actions apply to. */
  subject: string;
  items: (MenuItem | false)[];
  /** One of the actions is under way, and shows that nowhere else. */
  busy?: boolean;
  className?: string;
}

const load = async () => ({ default: (await import("./OpenedMenu")).OpenedMenu });
const OpenedMenu = lazy(load);
fetchSoon(load);

/** Only a button until it is first opened, since lists have one in every row. */
export function Menu({ subject, items, busy, className }: Props) {
  const text = useCommonText();
  const [opened, setOpened] = useState(false);
  const offered = items.filter((item) => item !== false);
  if (offered.length === 0) return null;
  const button = { icon: Ellipsis, label: text.actionsFor(subject), busy, className };
  const closed = (
    <IconButton {...button} aria-haspopup="menu" aria-expanded={opened} onClick={() => setOpened(true)} />
  );
  if (!opened) return closed;
  return (
    <Fallback to={<IconButton {...button} disabled title={text.notLoaded} />}>
      <Suspense fallback={closed}>
        <OpenedMenu items={offered} trigger={<IconButton {...button} />} />
      </Suspense>
    </Fallback>
  );
}
