import { useInfiniteQuery } from "@tanstack/react-query";
import { Plus, Users } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { Button } from "@/components/Button";
import { Empty, EmptyNote } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { SubjectIcon } from "@/features/directory/SubjectIcon";
import { LoadedList } from "@/features/requests/LoadedList";
import { GroupDialog } from "./GroupDialog";
import { groupsQuery } from "./queries";
import { useText } from "./text";

export function GroupsPage() {
  const text = useText();
  const [query, setQuery] = useState("");
  const groups = useInfiniteQuery(groupsQuery(query));
  const [creating, setCreating] = useState(false);
  const nothing = query ? (
    <EmptyNote>{text.noMatch}</EmptyNote>
  ) : (
    <Empty icon={Users} title={text.none} hint={text.noneHint} />
  );
  return (
    <Page
      title={text.groups}
      description={text.groupsHint}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
          {text.newGroup}
        </Button>
      }
    >
      <SearchField label={text.search} onSearch={setQuery} />
      <LoadedList query={groups} empty={nothing}>
        {(list) => (
          <Rows label={text.groups}>
            {list.map(({ id, name, ssoName, memberCount }) => (
              <Row
                key={id}
                icon={<SubjectIcon subject={{ kind: "group", name }} />}
                title={
                  <Link to={id} className="link">
                    {name}
                  </Link>
                }
                facts={[text.memberCount(memberCount), ssoName && text.follows(ssoName)]}
              />
            ))}
          </Rows>
        )}
      </LoadedList>
      {creating && <GroupDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
