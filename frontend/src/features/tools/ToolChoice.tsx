import { useMutation } from "@tanstack/react-query";
import { useId, useState } from "react";
import { savingKey } from "@/api/saving";
import { Badge } from "@/components/Badge";
import { Disclosure } from "@/components/Disclosure";
import { Checkbox } from "@/components/Field";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { type Server, updateServer } from "./queries";
import { useText } from "./text";

const foldedFrom = 13;

/** Which of a server's tools the agent has. */
export function ToolChoice({ server, editable }: { server: Server; editable: boolean }) {
  const text = useText();
  const agent = useAgent();
  const id = useId();
  const { name, tools } = server;
  const [open, setOpen] = useState(tools.length < foldedFrom);
  // What has been ticked and not yet saved. Saves take turns, so quick ticks can't overtake each other.
  const [ticked, setTicked] = useState<string[]>();
  const save = useMutation({
    mutationKey: savingKey,
    scope: { id: `tools.json of ${agent.id}` },
    // An empty list means every tool, so having none is being turned off.
    mutationFn: (names: string[]) =>
      updateServer(agent.id, {
        name,
        disabled: names.length === 0,
        enableTools: { names: names.length === tools.length ? [] : names },
      }),
    onError: useErrorToast(),
    onSettled: (_data, _error, names) => setTicked((latest) => (latest === names ? undefined : latest)),
  });
  const stored = tools.filter(({ enabled }) => enabled && !server.disabled).map((tool) => tool.name);
  const chosen = ticked ?? stored;
  // These stay among the chosen, so that they come back when the list that withholds them changes.
  const withheld = tools.filter((tool) => tool.withheld).map((tool) => tool.name);
  const had = chosen.filter((tool) => !withheld.includes(tool));
  function choose(names: string[]) {
    setTicked(names);
    save.mutate(names);
  }
  return (
    <div className="grid grid-cols-1 gap-2" aria-busy={ticked !== undefined}>
      <Disclosure open={open} onToggle={setOpen} className="justify-self-start text-[0.8125rem] text-muted">
        {text.toolCount(had.length, tools.length)}
      </Disclosure>
      {open && (
        <fieldset aria-label={text.toolsOf(name)} disabled={!editable} className="grid min-w-0 gap-2 pl-6">
          <Checkbox
            label={text.allTools}
            checked={had.length > 0 && chosen.length === tools.length}
            onChange={({ target }) => choose(target.checked ? tools.map((tool) => tool.name) : [])}
          />
          {tools.map((tool, index) => (
            <div key={tool.name} className="min-w-0">
              <div className="flex flex-wrap items-center gap-x-2 wrap-anywhere [&_input]:shrink-0 [&>label]:font-mono [&>label]:text-[0.8125rem]">
                <Checkbox
                  label={tool.name}
                  title={tool.fullName}
                  aria-describedby={`${id}-${index}`}
                  checked={had.includes(tool.name)}
                  disabled={tool.withheld}
                  onChange={({ target }) =>
                    choose(
                      target.checked ? [...chosen, tool.name] : chosen.filter((one) => one !== tool.name),
                    )
                  }
                />
                {tool.withheld && <Badge>{text.withheld}</Badge>}
                {tool.readOnly && server.trusted && <Badge>{text.readOnly}</Badge>}
              </div>
              <p id={`${id}-${index}`} className="line-clamp-2 pl-6 text-xs wrap-anywhere text-muted">
                {tool.description}
              </p>
            </div>
          ))}
        </fieldset>
      )}
    </div>
  );
}
