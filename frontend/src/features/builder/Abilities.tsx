import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/Badge";
import { Button, IconButton } from "@/components/Button";
import { Section } from "@/components/Page";
import { Rows } from "@/components/Row";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { EditAbilityDialog, NewAbilityDialog } from "./AbilityDialogs";
import { abilitiesQuery, type Ability, switchAbility } from "./queries";
import { type Kind, useText } from "./text";
import { Tick } from "./Tick";

/** A row keeps its place and the focus when switching moves its file. */
const keyOf = ({ path }: Ability) => path.replace("/_off/", "/");

export function Abilities({ kind, actions }: { kind: Kind; actions?: ReactNode }) {
  const text = useText();
  const words = text.kinds[kind];
  const agent = useAgent();
  const abilities = useQuery({
    ...abilitiesQuery(agent.id),
    select: (all) => all.filter((ability) => ability.kind === kind),
  });
  const [dialog, setDialog] = useState<Ability | "new">();
  const close = () => setDialog(undefined);
  return (
    <Section
      title={words.title}
      description={words.hint}
      action={
        <>
          {actions}
          <Button small icon={Plus} onClick={() => setDialog("new")}>
            {words.write}
          </Button>
        </>
      }
    >
      <Loaded query={abilities}>
        {(list) =>
          list.length > 0 && (
            <Rows label={words.title}>
              {list.map((ability, index) => (
                <li
                  key={
                    list.findIndex((one) => keyOf(one) === keyOf(ability)) < index ? index : keyOf(ability)
                  }
                  className="flex items-start gap-2 py-2.5 pr-2 pl-3.5"
                >
                  <Tick
                    label={ability.name}
                    state={ability.enabled}
                    save={(enabled) => switchAbility(agent.id, { path: ability.path, enabled })}
                  >
                    <p className="line-clamp-2">{ability.description}</p>
                    {ability.problem && <p className="text-warning">{ability.problem}</p>}
                  </Tick>
                  {ability.mount === "personal" && <Badge accent>{text.personal}</Badge>}
                  <IconButton
                    icon={Pencil}
                    label={text.edit(ability.name)}
                    onClick={() => setDialog(ability)}
                  />
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
      {dialog === "new" && <NewAbilityDialog kind={kind} onClose={close} />}
      {typeof dialog === "object" && <EditAbilityDialog kind={kind} ability={dialog} onClose={close} />}
    </Section>
  );
}
