import { useMutation, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import type { Grant } from "@/api/types";
import { IconButton } from "@/components/Button";
import { EmptyNote } from "@/components/Empty";
import { Row, Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { useAccessText } from "@/features/agents/accessText";
import { grantLevels } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { SubjectIcon } from "@/features/directory/SubjectIcon";
import { useSubjectDetail } from "@/features/directory/useSubjectDetail";
import { useSubjectName } from "@/features/directory/useSubjectName";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { Loaded } from "@/features/requests/Loaded";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { grantsQuery, revoke, share } from "./queries";
import { useText } from "./text";

const searchFrom = 6;

export function GrantList() {
  const text = useText();
  const nameOf = useSubjectName();
  const grants = useQuery(grantsQuery(useAgent().id));
  const [query, setQuery] = useState("");
  const matches = ({ subject }: Grant) =>
    `${nameOf(subject)} ${subject.detail}`.toLowerCase().includes(query.toLowerCase());
  return (
    <Loaded query={grants}>
      {(list) => (
        <div className="grid grid-cols-1 gap-2">
          {(list.length >= searchFrom || query) && (
            <SearchField label={text.searchGrants} onSearch={setQuery} />
          )}
          {list.some(matches) ? (
            <div className="max-h-80 overflow-y-auto">
              <Rows label={text.grants}>
                {list.filter(matches).map((grant) => (
                  <GrantRow key={grant.id} grant={grant} />
                ))}
              </Rows>
            </div>
          ) : (
            <EmptyNote>{query ? text.noMatch : text.noGrants}</EmptyNote>
          )}
        </div>
      )}
    </Loaded>
  );
}

function GrantRow({ grant: { id, subject, level } }: { grant: Grant }) {
  const text = useText();
  const { levels } = useAccessText();
  const agent = useAgent();
  const name = useSubjectName()(subject);
  const detail = useSubjectDetail()(subject);
  const onError = useErrorToast();
  // One at a time, so that the last choice wins and none brings a revoked grant back.
  const scope = { id };
  const change = useMutation({ scope, mutationFn: (to: string) => share(agent.id, subject, to), onError });
  const remove = useMutation({
    scope,
    mutationFn: () => revoke(agent.id, id),
    onSuccess: () => toast.success(text.revoked(name)),
  });
  const [asking, setAsking] = useState(false);
  return (
    <Row icon={<SubjectIcon subject={subject} />} title={name} facts={[detail]}>
      <select
        aria-label={text.levelOf(name)}
        aria-busy={change.isPending}
        disabled={remove.isPending}
        className="h-8 rounded-lg border border-line-strong bg-surface px-1.5 text-[0.8125rem]"
        value={change.isPending ? change.variables : level}
        onChange={({ target }) => change.mutate(target.value)}
      >
        {grantLevels.map((option) => (
          <option key={option} value={option}>
            {levels[option]}
          </option>
        ))}
      </select>
      <IconButton icon={X} label={text.revoke(name)} className="-mx-2" onClick={() => setAsking(true)} />
      {asking && (
        <ActionDialog
          danger
          title={text.revoke(name)}
          description={text.revokeHint}
          submitLabel={text.stopSharing}
          action={() => remove.mutateAsync()}
          onClose={() => setAsking(false)}
        />
      )}
    </Row>
  );
}
