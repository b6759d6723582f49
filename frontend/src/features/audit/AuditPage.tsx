import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Download, ScrollText } from "lucide-react";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { LoadedList } from "@/features/requests/LoadedList";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useDebounced } from "@/hooks/useDebounced";
import { useFields } from "@/hooks/useFields";
import { AuditRow } from "./AuditRow";
import { noFilter } from "./filter";
import { FilterFields } from "./FilterFields";
import { auditQuery, exportAudit } from "./queries";
import { useText } from "./text";

export function AuditPage() {
  const text = useText();
  const fields = useFields(noFilter);
  const entries = useInfiniteQuery(auditQuery(useDebounced(fields.values)));
  const download = useMutation({ mutationFn: exportAudit, onError: useErrorToast() });
  return (
    <Page
      title={text.audit}
      description={text.auditHint}
      action={
        <Button icon={Download} busy={download.isPending} onClick={() => download.mutate(fields.values)}>
          {text.export}
        </Button>
      }
    >
      <FilterFields fields={fields} />
      <LoadedList
        query={entries}
        empty={
          <Empty icon={ScrollText} title={text.none}>
            <Button onClick={() => fields.set(noFilter)}>{text.clear}</Button>
          </Empty>
        }
      >
        {(list) => (
          <Rows label={text.entries}>
            {list.map((entry) => (
              <AuditRow key={entry.id} entry={entry} />
            ))}
          </Rows>
        )}
      </LoadedList>
    </Page>
  );
}
