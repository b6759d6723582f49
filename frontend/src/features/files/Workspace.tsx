import clsx from "clsx";
import { FileText } from "lucide-react";
import { type ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Empty } from "@/components/Empty";
import { Loading } from "@/components/Loading";
import { onDemand } from "@/components/onDemand";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { hasLevel, isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { FileTree } from "./FileTree";
import { useText } from "./text";
import { useOpenFile } from "./useOpenFile";

const FileView = onDemand(async () => (await import("./editor/FileView")).FileView, <Loading />);
const History = onDemand(async () => (await import("@/features/history/History")).History, <Loading />);

/** The tree, the open file and the history. Given little width, it shows the tree or the file. */
export function Workspace({ action }: { action?: ReactNode }) {
  const text = useText();
  const [search, setSearch] = useSearchParams();
  const { path } = useOpenFile();
  const agent = useAgent();
  const lost = isLost(agent);
  const hint = hasLevel(agent, "edit") ? text.chooseFileHint : lost ? undefined : text.ownFilesHint;
  return (
    <Tabs
      value={search.get("tab") === "history" && !lost ? "history" : "files"}
      onValueChange={(tab) => setSearch({ tab })}
    >
      <div className="flex h-13 shrink-0 items-center justify-between border-b px-2.5">
        <TabList
          label={text.workspace}
          tabs={{ files: text.files, ...(!lost && { history: text.history }) }}
        />
        {action}
      </div>
      <TabPanel value="files">
        <div className="@container flex min-h-0 flex-1">
          <div
            className={clsx(
              "min-w-0 flex-1 flex-col @3xl:flex @3xl:w-72 @3xl:flex-none @3xl:border-r",
              path ? "hidden" : "flex",
            )}
          >
            <FileTree />
          </div>
          <div className={clsx("min-w-0 flex-1 flex-col @3xl:flex", path ? "flex" : "hidden")}>
            {path ? (
              <FileView key={path} path={path} />
            ) : (
              <Empty icon={FileText} title={text.chooseFile} hint={hint} />
            )}
          </div>
        </div>
      </TabPanel>
      <TabPanel value="history">
        <History />
      </TabPanel>
    </Tabs>
  );
}
