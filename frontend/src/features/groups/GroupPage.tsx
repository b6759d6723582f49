import { useQuery } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useNavigate, useParams } from "react-router";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { Loaded } from "@/features/requests/Loaded";
import { useCommonText } from "@/i18n/common";
import { GroupDialog } from "./GroupDialog";
import { Members } from "./Members";
import { deleteGroup, groupQuery } from "./queries";
import { useText } from "./text";

export function GroupPage() {
  const text = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const { groupId = "" } = useParams();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <Loaded query={useQuery(groupQuery(groupId))}>
      {(group) => (
        <Page
          title={group.name}
          description={[text.memberCount(group.memberCount), group.ssoName && text.follows(group.ssoName)]
            .filter(Boolean)
            .join(" · ")}
          action={
            <div className="flex gap-2">
              <Button icon={Pencil} onClick={() => setDialog("edit")}>
                {common.edit}
              </Button>
              <Button icon={Trash2} onClick={() => setDialog("delete")}>
                {common.delete}
              </Button>
            </div>
          }
        >
          <Members group={group} />
          {dialog === "edit" && <GroupDialog stored={group} onClose={close} />}
          {dialog === "delete" && (
            <DeleteDialog
              name={group.name}
              description={text.deleteHint}
              action={() => deleteGroup(group.id).then(() => navigate("/admin/groups", { replace: true }))}
              onClose={close}
            />
          )}
        </Page>
      )}
    </Loaded>
  );
}
