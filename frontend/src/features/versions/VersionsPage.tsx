import { useInfiniteQuery } from "@tanstack/react-query";
import { Layers } from "lucide-react";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { LoadedList } from "@/features/requests/LoadedList";
import { versionsQuery } from "./queries";
import { useText } from "./text";
import { VersionRow } from "./VersionRow";

export function VersionsPage() {
  return (
    <NeedsLevel least="edit">
      <Versions />
    </NeedsLevel>
  );
}

function Versions() {
  const text = useText();
  const versions = useInfiniteQuery(versionsQuery(useAgent().id));
  return (
    <Page title={text.versions} description={text.versionsHint}>
      <LoadedList query={versions} empty={<Empty icon={Layers} title={text.none} hint={text.noneHint} />}>
        {(list) => (
          <ol aria-label={text.versions} className="grid grid-cols-1 gap-2">
            {list.map((version, index) => (
              <VersionRow key={version.number} version={version} current={index === 0} />
            ))}
          </ol>
        )}
      </LoadedList>
    </Page>
  );
}
