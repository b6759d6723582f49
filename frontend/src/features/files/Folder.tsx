import { useInfiniteQuery } from "@tanstack/react-query";
import { ShowMore } from "@/components/ShowMore";
import { emptyIfLost } from "@/features/agents/emptyIfLost";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import type { Entry } from "@/api/types";
import { EntryRow } from "./EntryRow";
import { folderQuery } from "./queries";
import { useText } from "./text";
import { useIsExpanded } from "./treeState";
import { useUpload } from "./upload/useUpload";

/** One level of the tree. Only expanded folders are fetched. */
export function Folder({ path }: { path: string }) {
  const text = useText();
  const agent = useAgent();
  const entries = useInfiniteQuery(folderQuery(agent.id, path));
  return (
    <div className={path && "ml-3.5 border-l pl-1"}>
      <Loaded query={emptyIfLost(entries, isLost(agent))}>
        {(list) =>
          list.length === 0 ? (
            <p className="px-2 py-1.5 text-muted">{text.emptyFolder}</p>
          ) : (
            <ul aria-label={path || text.files}>
              {list.map((entry) => (
                <Branch key={entry.path} entry={entry} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={entries} />
    </div>
  );
}

function Branch({ entry }: { entry: Entry }) {
  const expanded = useIsExpanded(useAgent().id, entry.path);
  const { over, handlers } = useUpload(entry.path);
  return (
    <li className={over ? "rounded-lg bg-accent-soft" : undefined} {...(entry.folder && handlers)}>
      <EntryRow entry={entry} expanded={expanded} />
      {entry.folder && expanded && <Folder path={entry.path} />}
    </li>
  );
}
