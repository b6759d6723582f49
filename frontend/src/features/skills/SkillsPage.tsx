import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Callout } from "@/components/Callout";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { hasLevel } from "@/features/agents/levels";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { InstallSkillButton } from "@/features/library/InstallSkillButton";
import { SkillActions } from "@/features/library/SkillActions";
import { ProposeButton } from "@/features/proposals/ProposeButton";
import { useFormat } from "@/i18n/format";
import { AbilityRow } from "./AbilityRow";
import { skillsQuery, subagentsQuery } from "./queries";
import { useText } from "./text";

export function SkillsPage() {
  const text = useText();
  const agent = useAgent();
  const concealed = !hasLevel(agent, "fork");
  return (
    <NeedsLevel least="run">
      <Page
        title={text.skills}
        description={text.skillsHint}
        action={<InstallSkillButton agentId={agent.id} />}
      >
        {concealed && <Callout tone="info" title={text.concealed} />}
        <Skills />
        <div className="mt-2">
          <h2 className="text-base font-semibold">{text.subagents}</h2>
          <p className="mt-1.5 text-muted">{text.subagentsHint}</p>
        </div>
        <Subagents />
      </Page>
    </NeedsLevel>
  );
}

function Skills() {
  const text = useText();
  const format = useFormat();
  return (
    <Loaded query={useQuery(skillsQuery(useAgent().id))}>
      {(skills) => (
        <List label={text.skills} none={text.noSkills}>
          {skills.map((skill) => (
            <AbilityRow
              key={skill.path}
              ability={skill}
              uses={skill.usedAt ? text.used(skill.uses, format.date(skill.usedAt)) : text.unused}
            >
              <SkillActions skill={skill} />
              {skill.mount === "personal" && <ProposeButton path={skill.path.replace(/\/[^/]*$/, "")} />}
            </AbilityRow>
          ))}
        </List>
      )}
    </Loaded>
  );
}

function Subagents() {
  const text = useText();
  return (
    <Loaded query={useQuery(subagentsQuery(useAgent().id))}>
      {(subagents) => (
        <List label={text.subagents} none={text.noSubagents}>
          {subagents.map((subagent) => (
            <AbilityRow key={subagent.path} ability={subagent}>
              {subagent.mount === "personal" && (
                <span className="ml-auto">
                  <ProposeButton path={subagent.path} />
                </span>
              )}
            </AbilityRow>
          ))}
        </List>
      )}
    </Loaded>
  );
}

function List({ label, none, children }: { label: string; none: string; children: ReactNode[] }) {
  if (children.length === 0) return <p className="card px-4 py-3 text-muted">{none}</p>;
  return <Rows label={label}>{children}</Rows>;
}
