import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Grant } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Row, Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { useAccessText } from "@/features/agents/accessText";
import { useAgent } from "@/features/agents/useAgent";
import { SubjectIcon } from "@/features/directory/SubjectIcon";
import { LoadedList } from "@/features/requests/LoadedList";
import { lookUp } from "@/i18n/translations";
import { accessQuery } from "./queries";
import { useText } from "./text";

/** Each person who can use the agent, and the grants that let them. */
export function AccessList() {
  const text = useText();
  const { levels } = useAccessText();
  const [query, setQuery] = useState("");
  const access = useInfiniteQuery(accessQuery(useAgent().id, query));
  const labelOf = (level: string) => lookUp(levels, level) ?? level;
  const describe = ({ subject, level }: Grant) => {
    const ways = { group: text.throughGroup(subject.name), everyone: text.throughEveryone };
    return `${labelOf(level)} ${lookUp(ways, subject.kind) ?? text.directly}`;
  };
  return (
    <div className="grid grid-cols-1 gap-2">
      <SearchField label={text.searchPeople} onSearch={setQuery} />
      <div tabIndex={0} className="max-h-80 overflow-y-auto">
        <LoadedList query={access} empty={text.noMatch}>
          {(list) => (
            <Rows label={text.people}>
              {list.map(({ user, level, grants }) => (
                <Row
                  key={user.id}
                  icon={<SubjectIcon subject={user} />}
                  title={user.name}
                  facts={[user.detail, ...(level === "owner" ? [] : grants.map(describe))]}
                >
                  <Badge accent={level === "owner"}>{labelOf(level)}</Badge>
                </Row>
              ))}
            </Rows>
          )}
        </LoadedList>
      </div>
      <p className="text-xs text-muted">{text.highestWins}</p>
    </div>
  );
}
