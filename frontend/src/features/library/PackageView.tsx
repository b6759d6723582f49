import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { saveAs } from "@/api/download";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Literal } from "@/components/Literal";
import { Loaded } from "@/features/requests/Loaded";
import { decodeText } from "@/features/files/content";
import { formatSize } from "@/i18n/format";
import { packageFileQuery, packageQuery } from "./queries";
import { useText } from "./text";
import { useOriginText } from "./useOriginText";

const maxShownBytes = 1024 * 1024;

/** Every file of a skill, as source: rendered Markdown would hide its comments from the person who is to trust it. */
export function PackageView({ packageId }: { packageId: string }) {
  const text = useText();
  const describe = useOriginText();
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded query={useQuery(packageQuery(packageId))}>
      {({ name, description, problem, origin, files }) => {
        const main = files.filter(({ path }) => path.toLowerCase() === "skill.md");
        const ordered = [...main, ...files.filter((file) => !main.includes(file))];
        const shown = ordered.find(({ path }) => path === chosen) ?? ordered[0];
        return (
          <div className="grid grid-cols-1 gap-3">
            <div className="wrap-anywhere">
              <h3 className="font-semibold">{name}</h3>
              <p className="line-clamp-3 text-muted">{description}</p>
              <p className="mt-1 text-[0.8125rem] text-muted">{describe(origin)}</p>
            </div>
            {problem && <Callout tone="warning" title={text.problem} detail={problem} />}
            <div className="grid grid-cols-1 overflow-hidden card sm:grid-cols-[12rem_1fr]">
              <ul aria-label={text.files} className="max-h-32 overflow-y-auto bg-sunken p-1 sm:max-h-72">
                {ordered.map((file) => (
                  <li key={file.path}>
                    <button
                      type="button"
                      aria-current={file === shown}
                      className="w-full rounded-md px-2 py-1 text-left font-mono text-xs wrap-anywhere hover:bg-hover aria-[current=true]:bg-hover"
                      onClick={() => setChosen(file.path)}
                    >
                      {file.path}
                    </button>
                  </li>
                ))}
              </ul>
              <div className="h-72 min-w-0">
                {shown && <FileText key={shown.path} packageId={packageId} path={shown.path} />}
              </div>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function FileText({ packageId, path }: { packageId: string; path: string }) {
  const text = useText();
  return (
    <Loaded query={useQuery(packageFileQuery(packageId, path))}>
      {(bytes) => {
        const source = bytes.byteLength > maxShownBytes ? undefined : decodeText(bytes);
        return source === undefined ? (
          <div className="grid justify-items-start gap-2 p-3">
            <p className="text-muted">{text.notShown(formatSize(bytes.byteLength))}</p>
            <Button small icon={Download} onClick={() => saveAs(new Blob([bytes]), path.replace(/.*\//, ""))}>
              {text.download}
            </Button>
          </div>
        ) : (
          <pre
            role="region"
            tabIndex={0}
            aria-label={path}
            className="h-full overflow-auto p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap -outline-offset-2"
          >
            <Literal>{source.replace(/^\uFEFF|\r(?=\n)/g, "")}</Literal>
          </pre>
        );
      }}
    </Loaded>
  );
}
