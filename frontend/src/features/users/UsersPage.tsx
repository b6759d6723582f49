import { useInfiniteQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import type { User } from "@/api/types";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { LoadedList } from "@/features/requests/LoadedList";
import { AddUserDialog } from "./AddUserDialog";
import { usersQuery } from "./queries";
import { useText } from "./text";
import { UserDialog, type UserTask } from "./UserDialog";
import { UserRow } from "./UserRow";

export function UsersPage() {
  const text = useText();
  const [query, setQuery] = useState("");
  const users = useInfiniteQuery(usersQuery(query));
  const [adding, setAdding] = useState(false);
  // Held here, so that a link which is shown only once outlasts any change to the list.
  const [open, setOpen] = useState<{ task: UserTask; user: User }>();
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
      <SearchField label={text.search} onSearch={setQuery} />
      <LoadedList query={users} empty={text.noMatch}>
        {(list) => (
          <Rows label={text.users}>
            {list.map((user) => (
              <UserRow key={user.id} user={user} onTask={(task) => setOpen({ task, user })} />
            ))}
          </Rows>
        )}
      </LoadedList>
      {adding && (
        <AddUserDialog
          onServiceAccount={(user) => setOpen({ task: "tokens", user })}
          onClose={() => setAdding(false)}
        />
      )}
      {open && !adding && <UserDialog {...open} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
