import { useQuery } from "@tanstack/react-query";
import { Eye } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/Button";
import { Checkbox } from "@/components/Field";
import { SearchField } from "@/components/SearchField";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { contentQuery } from "@/features/files/queries";
import { useText } from "./text";

const searchFrom = 8;

interface Props {
  paths: string[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

/** Offers the user's personal files for a publication. */
export function PersonalFiles({ paths, ticked, onChange }: Props) {
  const text = useText();
  const [query, setQuery] = useState("");
  const [reading, setReading] = useState<string>();
  // A ticked file stays in view, since it is published whatever the search says.
  const shown = paths.filter(
    (path) => ticked.includes(path) || path.toLowerCase().includes(query.toLowerCase()),
  );
  return (
    // Enter in the search box or on a checkbox must not publish.
    <fieldset
      className="grid min-w-0 grid-cols-1 gap-2"
      onKeyDown={(event) => {
        if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
      }}
    >
      <legend className="mb-1 font-medium">{text.personal}</legend>
      <p className="text-[0.8125rem] text-muted">{text.personalHint}</p>
      {paths.length >= searchFrom && <SearchField label={text.searchPersonal} onSearch={setQuery} />}
      <ul className="max-h-64 divide-y overflow-y-auto card empty:hidden">
        {shown.map((path) => (
          <li key={path}>
            <div className="flex items-center justify-between gap-2 py-0.5 pr-1 pl-3 font-mono text-xs wrap-anywhere">
              <Checkbox
                label={path}
                checked={ticked.includes(path)}
                onChange={({ target }) =>
                  onChange(target.checked ? [...ticked, path] : ticked.filter((other) => other !== path))
                }
              />
              <IconButton
                icon={Eye}
                label={text.read(path)}
                aria-expanded={reading === path}
                onClick={() => setReading(reading === path ? undefined : path)}
              />
            </div>
            {reading === path && <Preview path={path} />}
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">{text.ticked(ticked.length, paths.length)}</p>
    </fieldset>
  );
}

function Preview({ path }: { path: string }) {
  const text = useText();
  return (
    <div className="border-t bg-canvas px-3 py-2 text-xs leading-5">
      <Loaded query={useQuery(contentQuery(useAgent().id, path))}>
        {(content) =>
          content.kind === "text" ? (
            <pre className="wrap-anywhere whitespace-pre-wrap">{content.source}</pre>
          ) : (
            text.noPreview
          )
        }
      </Loaded>
    </div>
  );
}
