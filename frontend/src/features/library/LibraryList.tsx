import { useInfiniteQuery } from "@tanstack/react-query";
import { LibraryBig } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { LoadedList } from "@/features/requests/LoadedList";
import { useFormat } from "@/i18n/format";
import { libraryQuery, type LibrarySkill } from "./queries";
import { useText } from "./text";

interface Props {
  onOpen: (skill: LibrarySkill) => void;
  actions?: (skill: LibrarySkill) => ReactNode;
}

export function LibraryList({ onOpen, actions }: Props) {
  const text = useText();
  const [query, setQuery] = useState("");
  const skills = useInfiniteQuery(libraryQuery(query));
  return (
    <div className="grid grid-cols-1 gap-4">
      <SearchField label={text.search} onSearch={setQuery} />
      <LoadedList
        query={skills}
        empty={<Empty icon={LibraryBig} {...(query ? { title: text.noMatch } : text.empty)} />}
      >
        {(list) => (
          <Rows label={text.library}>
            {list.map((skill) => (
              <li key={skill.id} className="flex items-center gap-3 px-4 py-3">
                <Summary skill={skill} />
                <Button small aria-label={text.readOne(skill.name)} onClick={() => onOpen(skill)}>
                  {text.read}
                </Button>
                {actions?.(skill)}
              </li>
            ))}
          </Rows>
        )}
      </LoadedList>
    </div>
  );
}

function Summary({ skill: { name, description, ownerName, versions } }: { skill: LibrarySkill }) {
  const text = useText();
  const format = useFormat();
  const facts = versions.slice(0, 1).flatMap((v) => [text.version(v.number), format.date(v.createdAt)]);
  return (
    <div className="min-w-0 flex-1 wrap-anywhere">
      <p className="font-medium">{name}</p>
      <p className="line-clamp-2 text-muted">{description}</p>
      <p className="text-[0.8125rem] text-muted">{[ownerName || text.deletedUser, ...facts].join(" · ")}</p>
    </div>
  );
}
