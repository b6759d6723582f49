import clsx from "clsx";
import { FilePlus, Upload } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/Button";
import { FilePicker } from "@/components/FilePicker";
import { SearchField } from "@/components/SearchField";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { Folder } from "./Folder";
import { NewFileDialog } from "./NewFileDialog";
import { SearchResults } from "./SearchResults";
import { useText } from "./text";
import { moveInTree } from "./treeKeys";
import { KnowledgeDrop } from "./upload/KnowledgeDrop";
import { UploadStatus } from "./upload/UploadStatus";
import { useUpload } from "./upload/useUpload";

export function FileTree() {
  const text = useText();
  const writable = !isLost(useAgent());
  const [creating, setCreating] = useState(false);
  const [query, setQuery] = useState("");
  const upload = useUpload("");
  return (
    <div
      className={clsx("flex min-h-0 flex-1 flex-col", upload.over && "bg-accent-soft")}
      {...upload.handlers}
    >
      <div className="flex h-11 shrink-0 items-center pr-2.5 pl-4">
        <h2 className="flex-1 truncate text-xs font-medium text-muted">{text.workspace}</h2>
        {writable && (
          <>
            <IconButton icon={FilePlus} label={text.newFile} onClick={() => setCreating(true)} />
            <FilePicker icon={Upload} label={text.upload} onFiles={upload.add} />
          </>
        )}
      </div>
      {writable && (
        <div className="px-2.5 pb-2">
          <SearchField label={text.search} onSearch={setQuery} />
        </div>
      )}
      <div className="flex-1 overflow-y-auto px-2.5 pb-3" onKeyDown={moveInTree}>
        {query && writable ? <SearchResults query={query} /> : <Folder path="" />}
      </div>
      {writable && (
        <div className="grid grid-cols-1 gap-2 p-2.5">
          <UploadStatus />
          <KnowledgeDrop />
        </div>
      )}
      {creating && writable && <NewFileDialog folder="" onClose={() => setCreating(false)} />}
    </div>
  );
}
