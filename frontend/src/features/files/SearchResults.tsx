import { useQuery } from "@tanstack/react-query";
import { Callout } from "@/components/Callout";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { FileLink } from "./FileLink";
import { searchQuery } from "./queries";
import { useText } from "./text";
import { useOpenFile } from "./useOpenFile";

export function SearchResults({ query }: { query: string }) {
  const text = useText();
  const open = useOpenFile();
  return (
    <Loaded query={useQuery(searchQuery(useAgent().id, query))}>
      {({ hits, partial, unsearched, byMeaning }) => (
        <div className="grid grid-cols-1 gap-2">
          {hits.length === 0 ? (
            <p role="status" className="px-2 py-1.5 text-muted">
              {text.noHits}
            </p>
          ) : (
            <ul aria-label={text.hits}>
              {hits.map(({ path, line, page, sheet, text: found }) => (
                <li key={`${path}:${line}`}>
                  <FileLink
                    path={path}
                    line={line}
                    page={page}
                    title={path}
                    aria-current={open.path === path && open.line === line}
                    className="block rounded-lg px-2 py-1.5 -outline-offset-2 hover:bg-hover aria-[current=true]:bg-hover"
                  >
                    <span className="flex font-mono text-xs text-muted">
                      <span className="truncate">{path}</span>
                      <span className="max-w-1/2 shrink-0 truncate">
                        {page ? `, ${text.page(page)}` : sheet ? `, ${sheet}` : `:${line}`}
                      </span>
                    </span>{" "}
                    <span className="line-clamp-3 wrap-anywhere">{found}</span>
                  </FileLink>
                </li>
              ))}
            </ul>
          )}
          {!byMeaning && <p className="px-2 text-xs text-muted">{text.byWords}</p>}
          {partial && (
            <Callout
              tone="info"
              title={text.partial}
              detail={unsearched.map(({ path, problem }) => `${path}: ${problem}`).join("\n\n")}
            />
          )}
        </div>
      )}
    </Loaded>
  );
}
