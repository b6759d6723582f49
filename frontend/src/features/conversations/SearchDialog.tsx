import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { Dialog } from "@/components/Dialog";
import { SearchField } from "@/components/SearchField";
import { Loaded } from "@/features/requests/Loaded";
import { hitsQuery } from "./queries";
import { useText } from "./text";

interface Props {
  agentId: string;
  onClose: () => void;
}

export function SearchDialog({ agentId, onClose }: Props) {
  const text = useText();
  const [query, setQuery] = useState("");
  return (
    <Dialog wide title={text.search} onClose={onClose}>
      <SearchField label={text.searchFor} onSearch={setQuery} />
      <div className="mt-3 h-[50dvh] overflow-y-auto">
        {query ? (
          <Hits agentId={agentId} query={query} onClose={onClose} />
        ) : (
          <p className="px-2.5 py-2 text-muted">{text.searchHint}</p>
        )}
      </div>
    </Dialog>
  );
}

function Hits({ agentId, query, onClose }: Props & { query: string }) {
  const text = useText();
  return (
    <Loaded query={useQuery(hitsQuery(agentId, query))}>
      {({ hits, partial }) => (
        <>
          <ul aria-label={text.found} className="grid grid-cols-1 gap-0.5">
            {hits.map(({ conversationId, title, runId, text: said }) => (
              <li key={conversationId}>
                <Link
                  to={{ pathname: `/agents/${agentId}/chat/${conversationId}`, hash: runId }}
                  className="block rounded-lg px-2.5 py-2 -outline-offset-2 hover:bg-hover"
                  onClick={onClose}
                >
                  <span className="block truncate font-medium">{title || text.untitled}</span>
                  <span className="line-clamp-2 wrap-anywhere text-muted">
                    <Excerpt said={said} query={query} />
                  </span>
                </Link>
              </li>
            ))}
          </ul>
          <p role="status" className="px-2.5 py-2 text-muted">
            {hits.length === 0 && text.nothingFound} {partial && text.partial}
          </p>
        </>
      )}
    </Loaded>
  );
}

const lead = 40;

/** From a little before the first word of the query, with those words marked. */
function Excerpt({ said, query }: { said: string; query: string }) {
  const words = new RegExp(`(${query.match(/[\p{L}\p{N}]+/gu)?.join("|") ?? "$^"})`, "iu");
  const start = Math.max(0, said.search(words) - lead);
  return ((start > 0 ? "…" : "") + said.slice(start)).split(words).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <mark key={index} className="rounded-sm bg-warning-soft font-medium text-ink">
        {piece}
      </mark>
    ),
  );
}
