import { useInfiniteQuery } from "@tanstack/react-query";
import { Fragment, type LiHTMLAttributes, useEffect, useState } from "react";
import type { Entry } from "@/api/types";
import { ShowMore } from "@/components/ShowMore";
import { emptyIfLost } from "@/features/agents/emptyIfLost";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { useRowsInView } from "@/hooks/useRowsInView";
import { EntryRow } from "./EntryRow";
import { folderQuery } from "./queries";
import { useText } from "./text";
import { useIsExpanded } from "./treeState";
import { useUpload } from "./upload/useUpload";

/** The height of an EntryRow. */
const rowRem = 2;

/** One level of the tree. Only expanded folders are fetched, and their next page when the end comes near. */
export function Folder({ path }: { path: string }) {
  const text = useText();
  const agent = useAgent();
  const entries = useInfiniteQuery(folderQuery(agent.id, path));
  const { hasNextPage, isFetching, isError, fetchNextPage } = entries;
  return (
    <div className={path && "ml-3.5 border-l pl-1"}>
      <Loaded query={emptyIfLost(entries, isLost(agent))}>
        {(list) =>
          list.length === 0 ? (
            <p className="px-2 py-1.5 text-muted">{text.emptyFolder}</p>
          ) : (
            <Entries
              label={path || text.files}
              entries={list}
              onEnd={hasNextPage && !isFetching && !isError ? fetchNextPage : undefined}
            />
          )
        }
      </Loaded>
      <ShowMore query={entries} />
    </div>
  );
}

/** Only the rows near the screen are in the page. Gaps of the same height stand in for the rest. */
function Entries({ label, entries, onEnd }: { label: string; entries: Entry[]; onEnd?: () => unknown }) {
  const isExpanded = useIsExpanded(useAgent().id);
  const [list, setList] = useState<HTMLElement | null>(null);
  const { from, to } = useRowsInView(list);
  const [focused, setFocused] = useState<string>();
  useEffect(() => {
    if (to >= entries.length) onEnd?.();
  }, [to, entries.length, onEnd]);

  // The keys lead to the ends and to the focus's neighbours, and an expanded folder's height is not known.
  const focusedRow = entries.findIndex(({ path }) => path === focused);
  const shown = [...entries.entries()].filter(
    ([row, { path, folder }]) =>
      (row >= from && row < to) ||
      row === 0 ||
      row === entries.length - 1 ||
      Math.abs(row - focusedRow) <= 1 ||
      (folder && isExpanded(path)),
  );
  return (
    <ul ref={setList} aria-label={label}>
      {shown.map(([row, entry], at) => {
        const skipped = row - 1 - (shown[at - 1]?.[0] ?? -1);
        return (
          <Fragment key={entry.path}>
            {skipped > 0 && (
              <li
                aria-hidden
                data-row={row - skipped}
                data-rows={skipped}
                style={{ height: `${skipped * rowRem}rem` }}
              />
            )}
            <Branch
              entry={entry}
              expanded={entry.folder && isExpanded(entry.path)}
              data-row={row}
              aria-posinset={row + 1}
              aria-setsize={entries.length}
              onFocus={() => setFocused(entry.path)}
            />
          </Fragment>
        );
      })}
    </ul>
  );
}

interface BranchProps extends LiHTMLAttributes<HTMLLIElement> {
  entry: Entry;
  expanded: boolean;
}

function Branch({ entry, expanded, ...item }: BranchProps) {
  const { over, handlers } = useUpload(entry.path);
  return (
    <li className={over ? "rounded-lg bg-accent-soft" : undefined} {...item} {...(entry.folder && handlers)}>
      <EntryRow entry={entry} expanded={expanded} />
      {expanded && <Folder path={entry.path} />}
    </li>
  );
}
