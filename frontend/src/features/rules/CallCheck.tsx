import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Received, Schemas, Tool } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Disclosure } from "@/components/Disclosure";
import { SelectField } from "@/components/Field";
import { Form } from "@/components/Form";
import { Options } from "@/components/Options";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { NoSandboxNote } from "@/features/sandbox/NoSandboxNote";
import { toolsQuery } from "@/features/sandbox/queries";
import { lookUp } from "@/i18n/translations";
import { AlwaysRules } from "./AlwaysRules";
import { ArgumentField } from "./ArgumentField";
import { useDecisionText } from "./decisionText";
import { Grounds } from "./Grounds";
import { argumentsOf, parametersOf } from "./parameters";
import { checkQuery } from "./queries";
import { useText } from "./text";
import { useToolName } from "./toolText";

/** Says what would happen to a call, in a conversation if one is given. */
export function CallCheck({ conversationId }: { conversationId?: string }) {
  const text = useText();
  const nameOf = useToolName();
  const [chosen, setChosen] = useState("execute");
  return (
    <Loaded query={useQuery(toolsQuery)}>
      {({ tools }) => {
        const tool = tools.find(({ name }) => name === chosen) ?? tools[0];
        return (
          <div className="grid grid-cols-1 gap-4">
            <SelectField
              label={text.tool}
              value={tool?.name}
              onChange={({ target }) => setChosen(target.value)}
            >
              <Options names={Object.fromEntries(tools.map(({ name }) => [name, nameOf(name)]))} />
            </SelectField>
            {tool && <CallForm key={tool.name} tool={tool} conversationId={conversationId} />}
            <NoSandboxNote />
          </div>
        );
      }}
    </Loaded>
  );
}

function CallForm({ tool, conversationId }: { tool: Tool; conversationId?: string }) {
  const text = useText();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [more, setMore] = useState(false);
  const [submitted, setSubmitted] = useState<string>();
  const parameters = parametersOf(tool.schema);
  const current = argumentsOf(parameters, typed);
  const call = { tool: tool.name, arguments: current, conversationId };
  const check = useQuery(checkQuery(useAgent(), submitted === current ? call : undefined));

  const fields = (required: boolean) =>
    parameters
      .filter((parameter) => parameter.required === required)
      .map((parameter) => (
        <ArgumentField
          key={parameter.name}
          parameter={parameter}
          value={typed[parameter.name] ?? ""}
          onChange={(value) => setTyped({ ...typed, [parameter.name]: value })}
        />
      ));
  return (
    <Form
      className="grid grid-cols-1 gap-4"
      onSubmit={() => (submitted === current ? void check.refetch() : setSubmitted(current))}
    >
      {fields(true)}
      {parameters.some(({ required }) => !required) && (
        <Disclosure open={more} onToggle={setMore} className="justify-self-start text-muted">
          {text.moreArguments}
        </Disclosure>
      )}
      {more && fields(false)}
      <Button type="submit" className="justify-self-start" busy={check.isLoading}>
        {text.checkCall}
      </Button>
      {check.error ? (
        <ErrorNotice error={check.error} />
      ) : (
        check.data && <Outcome {...check.data} shown={Object.values(typed)} />
      )}
    </Form>
  );
}

function Outcome({
  decision,
  risk,
  always,
  shown,
}: Received<Schemas["CheckCallResponse"]> & { shown: string[] }) {
  const text = useText();
  const { risks } = useDecisionText();
  if (!decision) return null;
  return (
    <div role="status" className="grid grid-cols-1 gap-2 rounded-xl bg-sunken px-3.5 py-3">
      <p className="flex items-center justify-between gap-2 font-semibold">
        {lookUp(text.outcomes, decision.behavior)}
        <Badge>{lookUp(risks, risk) ?? risk}</Badge>
      </p>
      <Grounds decision={decision} shown={shown} />
      <AlwaysRules label={text.alwaysWouldSave} rules={always} />
    </div>
  );
}
