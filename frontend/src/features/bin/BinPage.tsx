import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { ArchiveRestore, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { toast } from "sonner";
import type { Agent } from "@/api/types";
import { Avatar } from "@/components/Avatar";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Menu } from "@/components/Menu";
import { Page } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { LoadedList } from "@/features/requests/LoadedList";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { binQuery, purgeAgent, restoreAgent } from "./queries";
import { useText } from "./text";

const day = 24 * 60 * 60 * 1000;

export function BinPage() {
  const text = useText();
  const bin = useInfiniteQuery(binQuery);
  return (
    <Page title={text.bin} description={text.binHint}>
      <LoadedList
        query={bin}
        empty={
          <Empty icon={Trash2} title={text.empty}>
            <Link to="/agents" className="link">
              {text.toAgents}
            </Link>
          </Empty>
        }
      >
        {(list) => (
          <Rows label={text.bin}>
            {list.map((agent) => (
              <BinRow key={agent.id} agent={agent} now={bin.dataUpdatedAt} />
            ))}
          </Rows>
        )}
      </LoadedList>
    </Page>
  );
}

function BinRow({ agent: { id, name, purgeAt }, now }: { agent: Agent; now: number }) {
  const text = useText();
  const [erasing, setErasing] = useState(false);
  const restore = useMutation({
    mutationFn: () => restoreAgent(id),
    onSuccess: () => toast.success(text.restored(name)),
    onError: useErrorToast(),
  });
  const daysLeft = purgeAt && text.daysLeft(Math.max(0, Math.round((Date.parse(purgeAt) - now) / day)));
  return (
    <Row icon={<Avatar name={name} />} title={name} facts={[daysLeft]}>
      <Button small icon={ArchiveRestore} busy={restore.isPending} onClick={() => restore.mutate()}>
        {text.restore}
      </Button>
      <Menu
        subject={name}
        items={[{ label: text.erase, icon: Trash2, danger: true, onSelect: () => setErasing(true) }]}
      />
      {erasing && (
        <ActionDialog
          danger
          title={text.confirmErase(name)}
          description={text.eraseHint}
          submitLabel={text.erase}
          action={() => purgeAgent(id)}
          onClose={() => setErasing(false)}
        />
      )}
    </Row>
  );
}
