import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";
import { useAgent } from "@/features/agents/useAgent";
import { baseName, folderOf } from "@/features/files/paths";
import { contentQuery } from "@/features/files/queries";
import { useDownload } from "@/features/files/useDownload";
import { Folder, Markdown } from "@/features/markdown/Markdown";
import { svgAddress } from "@/features/markdown/svg";
import { Loaded } from "@/features/requests/Loaded";
import { tableOf } from "./table";
import { useText } from "./text";

const mostCharacters = 100_000;

/** A file as it is now, drawn as its reader would see it. */
export function PreviewDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const text = useText();
  const content = useQuery(contentQuery(useAgent().id, path));
  const download = useDownload(path);
  return (
    <Dialog wide title={baseName(path)} onClose={onClose}>
      <div className="grid grid-cols-1 gap-3">
        <Loaded query={content}>
          {(found) =>
            found.kind === "text" ? (
              <Drawn path={path} source={found.source} />
            ) : (
              <p className="text-muted">{found.kind === "missing" ? text.missing : text.unreadable}</p>
            )
          }
        </Loaded>
        <Button
          icon={Download}
          className="justify-self-end"
          busy={download.isPending}
          onClick={() => download.mutate()}
        >
          {text.download}
        </Button>
      </div>
    </Dialog>
  );
}

function Drawn({ path, source }: { path: string; source: string }) {
  const text = useText();
  const note = <p className="text-[0.8125rem] text-muted">{text.cut}</p>;
  if (/\.svg$/i.test(path)) {
    // Drawings are made for white paper.
    return (
      <img
        src={svgAddress(source)}
        alt={baseName(path)}
        className="max-h-[65dvh] w-full rounded-xl border bg-[#fff] object-contain"
      />
    );
  }
  if (!/\.[ct]sv$/i.test(path)) {
    return (
      <Folder value={folderOf(path)}>
        <Markdown source={source.slice(0, mostCharacters)} />
        {source.length > mostCharacters && note}
      </Folder>
    );
  }
  const { rows, cut } = tableOf(source);
  return (
    <>
      <div tabIndex={0} className="markdown max-h-[65dvh] overflow-auto card">
        <table className="w-full">
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) =>
                  row === 0 ? <th key={column}>{cell}</th> : <td key={column}>{cell}</td>,
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {cut && note}
    </>
  );
}
