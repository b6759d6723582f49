import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { Disclosure } from "@/components/Disclosure";
import { Section } from "@/components/Page";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { useModeText } from "@/features/rules/modeText";
import { useToolName } from "@/features/rules/toolText";
import { NoSandboxNote } from "@/features/sandbox/NoSandboxNote";
import { lookUp } from "@/i18n/translations";
import { builtInToolsQuery, switchTools } from "./queries";
import { useText } from "./text";
import { Tick } from "./Tick";

/** A tool is in the first that matches its name. */
const groups = {
  read: /^(read_file|\w+_files|memory_(search|get))$/,
  write: /^(write|edit)_file$/,
  commands: /^(execute|check_job)$/,
  web: /^web_/,
  memory: /^(memory|session)_/,
  skills: /skill/,
  subagents: /^(agent|task)_/,
  planning: /^(plan|todo)_/,
  schedules: /^schedule_/,
  other: /^/,
};

type Group = keyof typeof groups;

const groupNames = Object.keys(groups) as Group[];

const groupOf = (tool: string) => groupNames.find((group) => groups[group].test(tool));

export function BuiltInTools() {
  const text = useText();
  const agent = useAgent();
  const nameOf = useToolName();
  const mode = lookUp(useModeText(), agent.permissions?.mode ?? "");
  const tools = useQuery(builtInToolsQuery(agent.id));
  const [singly, setSingly] = useState(false);
  const saver = (names: string[]) => (enabled: boolean) => switchTools(agent.id, { names, enabled });
  return (
    <Section title={text.builtInTools} description={text.builtInToolsHint}>
      <Loaded query={tools}>
        {(all) => (
          <div className="grid gap-x-4 gap-y-3 card p-3.5 sm:grid-cols-2">
            {groupNames.map((group) => {
              const members = all.filter(({ name }) => groupOf(name) === group);
              const on = members.filter(({ enabled }) => enabled).length;
              if (members.length === 0) return null;
              return (
                <div key={group} className="grid content-start gap-1.5">
                  <Tick
                    label={text.groups[group].label}
                    state={on === members.length || (on > 0 && "mixed")}
                    save={saver(members.map(({ name }) => name))}
                  >
                    {text.groups[group].hint}
                  </Tick>
                  {singly && (
                    <div className="grid gap-1 pl-6.5 text-[0.8125rem]">
                      {members.map(({ name, enabled }) => (
                        <Tick key={name} label={nameOf(name)} state={enabled} save={saver([name])} />
                      ))}
                    </div>
                  )}
                </div>
              );
            })}
            <Disclosure open={singly} onToggle={setSingly} className="col-span-full h-7 text-muted">
              {text.singly}
            </Disclosure>
          </div>
        )}
      </Loaded>
      <NoSandboxNote />
      <p className="text-[0.8125rem] text-muted">
        {mode?.hint}{" "}
        <Link to={`/agents/${agent.id}/permissions`} className="link">
          {text.toPermissions}
        </Link>
      </p>
    </Section>
  );
}
