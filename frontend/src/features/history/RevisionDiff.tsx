import { useInfiniteQuery } from "@tanstack/react-query";
import type { FileDiff } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Patch } from "@/components/Patch";
import { ShowMore } from "@/components/ShowMore";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/feedback/Loaded";
import { FileLink } from "@/features/files/FileLink";
import { settingsPath } from "@/features/files/paths";
import { formatSize } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { diffQuery } from "./queries";
import { useText } from "./text";

export function RevisionDiff({ revisionId }: { revisionId: string }) {
  const diff = useInfiniteQuery(diffQuery(useAgent().id, revisionId));
  return (
    <>
      <Loaded query={diff}>
        {(files) => files.map((file) => <FileChange key={file.path} file={file} />)}
      </Loaded>
      <ShowMore query={diff} />
    </>
  );
}

function FileChange({ file }: { file: FileDiff }) {
  const text = useText();
  const { path, patch, omitted } = file;
  return (
    <div className="border-t">
      <div className="flex items-center justify-between gap-2 bg-canvas px-3 py-1.5">
        <span className="truncate font-mono text-xs">
          {path === settingsPath ? (
            path
          ) : (
            <FileLink path={path} className="link">
              {path}
            </FileLink>
          )}
        </span>
        <Badge>{lookUp(text.kinds, file.change) ?? file.change}</Badge>
      </div>
      {patch ? (
        <Patch patch={patch} />
      ) : (
        <p className="px-3 py-2 text-xs text-muted">
          {lookUp(text.omitted, omitted)} {formatSize(file.oldSize)} → {formatSize(file.newSize)}
        </p>
      )}
    </div>
  );
}
