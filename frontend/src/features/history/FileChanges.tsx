import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { FileDiff } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Patch } from "@/components/Patch";
import { FileLink } from "@/features/files/FileLink";
import { settingsPath } from "@/features/files/paths";
import { LoadedList } from "@/features/requests/LoadedList";
import { formatSize } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { useText } from "./text";

interface Props {
  diff: UseInfiniteQueryResult<FileDiff[]>;
  /** Paths open their files. For a page that shows the workspace. */
  linked?: boolean;
}

export function FileChanges({ diff, linked }: Props) {
  const text = useText();
  return (
    <>
      <LoadedList query={diff} empty={<p className="border-t px-3 py-2 text-muted">{text.same}</p>}>
        {(files) => files.map((file) => <FileChange key={file.path} file={file} linked={linked} />)}
      </LoadedList>
    </>
  );
}

interface FileProps {
  file: FileDiff;
  linked?: boolean;
  /** Invisible characters are spelt out, for text that someone is asked to trust. */
  literal?: boolean;
  /** What can be done with it. */
  children?: ReactNode;
}

export function FileChange({ file, linked, literal, children }: FileProps) {
  const text = useText();
  const { path, patch, omitted } = file;
  return (
    <div className="border-t">
      <div className="flex items-center justify-between gap-2 bg-canvas px-3 py-1.5">
        <span className="flex-1 truncate font-mono text-xs">
          {path === settingsPath ? (
            <span className="font-sans">{text.settings}</span>
          ) : !linked ? (
            path
          ) : (
            <FileLink path={path} className="link">
              {path}
            </FileLink>
          )}
        </span>
        <Badge>{lookUp(text.kinds, file.change) ?? file.change}</Badge>
        {children}
      </div>
      {patch ? (
        <Patch patch={patch} literal={literal} />
      ) : (
        <p className="px-3 py-2 text-xs text-muted">
          {lookUp(text.omitted, omitted)} {formatSize(file.oldSize)} → {formatSize(file.newSize)}
        </p>
      )}
    </div>
  );
}
