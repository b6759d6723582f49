import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { SelectField } from "@/components/Field";
import { ShowMore } from "@/components/ShowMore";
import { agentsQuery } from "@/features/agents/queries";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { useFormat } from "@/i18n/format";
import { InstallForm } from "./InstallForm";
import { librarySkillQuery } from "./queries";
import { useText } from "./text";

/** Reads any version of a skill in the library, and installs it for any agent. */
export function SkillDialog({ skillId, onClose }: { skillId: string; onClose: () => void }) {
  const text = useText();
  const format = useFormat();
  const [packageId, setPackageId] = useState("");
  const [agentId, setAgentId] = useState("");
  return (
    <Dialog wide title={text.installSkill} description={text.installHint} onClose={onClose}>
      <Loaded query={useQuery(librarySkillQuery(skillId))}>
        {({ versions }) => {
          const shown = versions.find((version) => version.packageId === packageId) ?? versions[0];
          return (
            shown && (
              <InstallForm agentId={agentId} packageId={shown.packageId} onDone={onClose}>
                <div className="grid gap-4 sm:grid-cols-2">
                  <SelectField
                    label={text.versions}
                    hint={shown.note}
                    value={shown.packageId}
                    onChange={({ target }) => setPackageId(target.value)}
                  >
                    {versions.map(({ number, packageId, publisherName, createdAt }) => (
                      <option key={number} value={packageId}>
                        {[number, publisherName || text.deletedUser, format.date(createdAt)].join(" · ")}
                      </option>
                    ))}
                  </SelectField>
                  <AgentField value={agentId} onChange={setAgentId} />
                </div>
              </InstallForm>
            )
          );
        }}
      </Loaded>
    </Dialog>
  );
}

function AgentField({ value, onChange }: { value: string; onChange: (agentId: string) => void }) {
  const text = useText();
  const mine = useInfiniteQuery(agentsQuery("me", ""));
  const shared = useInfiniteQuery(agentsQuery("others", ""));
  return (
    <div className="min-w-0">
      <SelectField
        label={text.agent}
        hint={text.agentHint}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="">{text.chooseAgent}</option>
        {[...(mine.data ?? []), ...(shared.data ?? [])].map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <ShowMore query={mine.hasNextPage ? mine : shared} />
      <ErrorNotice error={mine.error ?? shared.error} />
    </div>
  );
}
