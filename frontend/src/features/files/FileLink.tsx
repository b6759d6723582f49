import { FileText } from "lucide-react";
import { Link, type LinkProps } from "react-router";

/** Opens a file in the workspace of the current page. */
export function FileLink({ path, ...link }: { path: string } & Omit<LinkProps, "to">) {
  return <Link to={{ search: new URLSearchParams({ file: path }).toString() }} {...link} />;
}

export function FileChip({ path }: { path: string }) {
  return (
    <FileLink
      path={path}
      className="flex h-7 max-w-full min-w-0 items-center gap-1.5 rounded-lg bg-sunken px-2 font-mono text-xs hover:bg-hover"
    >
      <FileText className="text-accent" />
      <span className="truncate">{path}</span>
    </FileLink>
  );
}
