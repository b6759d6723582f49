import { useInfiniteQuery } from "@tanstack/react-query";
import { Gauge, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import type { Limit } from "@/api/types";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Menu } from "@/components/Menu";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { ShowMore } from "@/components/ShowMore";
import { useSubjectName } from "@/features/directory/useSubjectName";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { Loaded } from "@/features/requests/Loaded";
import { useCommonText } from "@/i18n/common";
import { LimitDialog } from "./LimitDialog";
import { LimitItem } from "./LimitItem";
import { deleteLimit, limitsQuery } from "./queries";
import { useText } from "./text";
import { UnpricedNotice } from "./UnpricedNotice";

export function LimitsPage() {
  const text = useText();
  const common = useCommonText();
  const nameOf = useSubjectName();
  const query = useInfiniteQuery(limitsQuery);
  const [editing, setEditing] = useState<{ stored?: Limit }>();
  const [removing, setRemoving] = useState<Limit>();
  return (
    <Page
      title={text.limits}
      description={text.limitsHint}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
          {text.add}
        </Button>
      }
    >
      <Loaded query={query}>
        {({ limits, currency }) => (
          <>
            {limits.some(({ most }) => most.cost > 0) && (
              <UnpricedNotice>
                <Link to="/admin/models" className="link">
                  {text.setPrices}
                </Link>
              </UnpricedNotice>
            )}
            {limits.length === 0 ? (
              <Empty icon={Gauge} title={text.none} hint={text.noneHint} />
            ) : (
              <Rows label={text.limits}>
                {limits.map((limit) => (
                  <LimitItem key={limit.id} limit={limit} currency={currency}>
                    <Menu
                      subject={nameOf(limit.subject)}
                      items={[
                        { label: common.edit, icon: Pencil, onSelect: () => setEditing({ stored: limit }) },
                        {
                          label: text.remove,
                          icon: Trash2,
                          danger: true,
                          onSelect: () => setRemoving(limit),
                        },
                      ]}
                    />
                  </LimitItem>
                ))}
              </Rows>
            )}
            {editing && (
              <LimitDialog
                {...editing}
                known={limits}
                currency={currency}
                onClose={() => setEditing(undefined)}
              />
            )}
          </>
        )}
      </Loaded>
      <ShowMore query={query} />
      {removing && (
        <ActionDialog
          danger
          title={text.confirmRemove(nameOf(removing.subject))}
          description={text.removeHint}
          submitLabel={text.remove}
          action={() => deleteLimit(removing.id)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Page>
  );
}
