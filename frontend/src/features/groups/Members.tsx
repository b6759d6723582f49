import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Group, Member } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Row, Rows } from "@/components/Row";
import { SubjectIcon } from "@/features/directory/SubjectIcon";
import { SubjectPicker } from "@/features/directory/SubjectPicker";
import { useSubjectDetail } from "@/features/directory/useSubjectDetail";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { LoadedList } from "@/features/requests/LoadedList";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { addMember, membersQuery, removeMember } from "./queries";
import { useText } from "./text";

export function Members({ group }: { group: Group }) {
  const text = useText();
  const detailOf = useSubjectDetail();
  const members = useInfiniteQuery(membersQuery(group.id));
  const add = useMutation({
    mutationFn: (userId: string) => addMember(group.id, userId),
    onError: useErrorToast(),
  });
  const [leaving, setLeaving] = useState<Member>();
  return (
    <>
      <SubjectPicker
        label={text.addMember}
        hint={group.ssoName && text.addMemberHint}
        kinds={["user", "service"]}
        except={members.data?.filter(({ fromSso }) => !fromSso).map(({ user }) => user.id)}
        onChange={(user) => user && add.mutate(user.id)}
      />
      <LoadedList query={members} empty={text.noMembers}>
        {(list) => (
          <Rows label={text.members}>
            {list.map(({ user, fromSso }) => (
              <Row
                key={user.id}
                icon={<SubjectIcon subject={user} />}
                title={user.name}
                badges={fromSso && <Badge>{text.fromSso}</Badge>}
                facts={[detailOf(user)]}
              >
                <Button
                  small
                  aria-label={text.removeNamed(user.name)}
                  onClick={() => setLeaving({ user, fromSso })}
                >
                  {text.remove}
                </Button>
              </Row>
            ))}
          </Rows>
        )}
      </LoadedList>
      {leaving && (
        <ActionDialog
          danger
          title={text.confirmRemove(leaving.user.name, group.name)}
          description={text.removeHint}
          submitLabel={text.remove}
          action={() => removeMember(group.id, leaving.user.id)}
          onClose={() => setLeaving(undefined)}
        >
          {leaving.fromSso && <p className="text-muted">{text.comesBack}</p>}
        </ActionDialog>
      )}
    </>
  );
}
