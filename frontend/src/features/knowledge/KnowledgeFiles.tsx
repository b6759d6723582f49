import { useInfiniteQuery } from "@tanstack/react-query";
import { Rows } from "@/components/Row";
import { useAgent } from "@/features/agents/useAgent";
import { KnowledgeDrop } from "@/features/files/upload/KnowledgeDrop";
import { UploadStatus } from "@/features/files/upload/UploadStatus";
import { LoadedList } from "@/features/requests/LoadedList";
import { KnowledgeRow } from "./KnowledgeRow";
import { knowledgeQuery } from "./queries";
import { useText } from "./text";

/** Takes documents, and says what came of reading each. */
export function KnowledgeFiles() {
  const text = useText();
  const query = useInfiniteQuery(knowledgeQuery(useAgent().id));
  return (
    <div className="grid grid-cols-1 gap-3">
      <KnowledgeDrop />
      <UploadStatus />
      <LoadedList query={query} empty={text.none}>
        {(files) => (
          <Rows label={text.files}>
            {files.map((file) => (
              <KnowledgeRow key={file.path} file={file} />
            ))}
          </Rows>
        )}
      </LoadedList>
    </div>
  );
}
