import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Download } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { hasStatus } from "@/api/http";
import { Badge } from "@/components/Badge";
import { Button, IconButton } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { History } from "@/features/history/History";
import { useCommonText } from "@/i18n/common";
import type { Content } from "../content";
import { contentQuery } from "../queries";
import { markSeen, reveal, useIsChanged } from "../treeState";
import { useDownload } from "../useDownload";
import { useOpenFile } from "../useOpenFile";
import { CodeEditor } from "./CodeEditor";
import { Conflict } from "./Conflict";
import { NotText } from "./NotText";
import { useText } from "./text";
import { UnsavedGuard } from "./UnsavedGuard";
import { useBuffer } from "./useBuffer";
import { useReadOnly } from "./useReadOnly";

export function FileView({ path }: { path: string }) {
  const agent = useAgent();
  const content = useQuery(contentQuery(agent.id, path));
  const readOnly = useReadOnly(path);
  const data = readOnly === undefined ? undefined : content.data;
  const changed = useIsChanged(agent.id, path);
  useEffect(() => reveal(agent.id, [path]), [agent.id, path]);
  useEffect(() => markSeen(agent.id, path), [agent.id, path, changed]);
  return (
    <section aria-label={path} className="flex min-h-0 flex-1 flex-col">
      {!data && <Header path={path} />}
      <Loaded query={{ data, error: content.error, refetch: content.refetch }}>
        {(loaded) => (
          <OpenFile path={path} content={loaded} readOnly={readOnly === true} refreshError={content.error} />
        )}
      </Loaded>
    </section>
  );
}

interface OpenProps {
  path: string;
  content: Content;
  readOnly: boolean;
  refreshError: unknown;
}

function OpenFile({ path, content, readOnly, refreshError }: OpenProps) {
  const text = useText();
  const common = useCommonText();
  const editing = useBuffer(path, content);
  const { buffer, dirty, conflict } = editing;
  const lost = isLost(useAgent());
  const { line } = useOpenFile();
  const download = useDownload(path);
  // A refused save shows as a conflict once the other version has arrived, or else as why it has not.
  const error = hasStatus(editing.error, 412) ? refreshError : editing.error;
  return (
    <Tabs defaultValue="content">
      <Header path={path}>
        {readOnly && <Badge>{text.readOnly}</Badge>}
        {dirty && <Badge>{text.unsaved}</Badge>}
        <div className="ml-auto flex items-center gap-1.5">
          <TabList label={path} tabs={{ content: text.content, ...(!lost && { history: text.versions }) }} />
          <IconButton
            icon={Download}
            label={text.download}
            disabled={content.kind === "missing"}
            busy={download.isPending}
            onClick={() => download.mutate()}
          />
          {buffer && !readOnly && (
            <Button
              small
              variant="primary"
              disabled={!dirty || conflict}
              busy={editing.busy}
              onClick={editing.save}
            >
              {common.save}
            </Button>
          )}
        </div>
      </Header>
      <div className="grid max-h-1/2 shrink-0 grid-cols-1 gap-2 overflow-y-auto border-b p-2.5 empty:hidden">
        {readOnly ? (
          dirty && <Callout tone="info" title={text.nowReadOnly} />
        ) : (
          <>
            {conflict && <Conflict editing={editing} stored={content} />}
            <ErrorNotice error={error} />
          </>
        )}
      </div>
      <TabPanel value="content" keep>
        {buffer ? (
          <CodeEditor
            key={buffer.loads}
            path={path}
            document={buffer.document}
            readOnly={readOnly}
            line={line}
            onEdit={editing.edit}
            onSave={editing.save}
          />
        ) : (
          <NotText path={path} content={content} />
        )}
      </TabPanel>
      <TabPanel value="history">
        <History path={path} />
      </TabPanel>
      {dirty && <UnsavedGuard path={path} />}
    </Tabs>
  );
}

function Header({ path, children }: { path: string; children?: ReactNode }) {
  const text = useText();
  const { close } = useOpenFile();
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-1.5 border-b px-2.5 py-1.5">
      <IconButton icon={ArrowLeft} label={text.allFiles} className="@3xl:hidden" onClick={close} />
      <h2 title={path} className="min-w-24 flex-1 truncate font-mono text-[0.8125rem] @3xl:pl-1.5">
        {path}
      </h2>
      {children}
    </div>
  );
}
