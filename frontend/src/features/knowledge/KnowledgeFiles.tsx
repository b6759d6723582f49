import { useInfiniteQuery } from "@tanstack/react-query";
import { Rows } from "@/components/Row";
import { ShowMore } from "@/components/ShowMore";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { KnowledgeDrop } from "@/features/files/upload/KnowledgeDrop";
import { UploadStatus } from "@/features/files/upload/UploadStatus";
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
      <Loaded query={query}>
        {(files) =>
          files.length === 0 ? (
            <p className="card px-4 py-3 text-muted">{text.none}</p>
          ) : (
            <Rows label={text.files}>
              {files.map((file) => (
                <KnowledgeRow key={file.path} file={file} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </div>
  );
}
