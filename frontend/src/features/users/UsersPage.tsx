import { useInfiniteQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Avatar } from "@/components/Avatar";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { ShowMore } from "@/components/ShowMore";
import { Loaded } from "@/features/feedback/Loaded";
import { useFormat } from "@/i18n/format";
import { AddUserDialog } from "./AddUserDialog";
import { usersQuery } from "./queries";
import { useText } from "./text";

export function UsersPage() {
  const text = useText();
  const format = useFormat();
  const users = useInfiniteQuery(usersQuery);
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={text.users}
      description={text.usersHint}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          {text.addUser}
        </Button>
      }
    >
      <Loaded query={users}>
        {(list) => (
          <ul aria-label={text.users} className="divide-y card">
            {list.map((user) => (
              <li key={user.id} className="flex items-center gap-3 px-4 py-3">
                <Avatar name={user.username} />
                <span className="truncate font-medium">{user.username}</span>
                {user.admin && <Badge accent>{text.admin}</Badge>}
                <span className="ml-auto shrink-0 text-muted">{text.added(format.date(user.createdAt))}</span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <ShowMore query={users} />
      {adding && <AddUserDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
