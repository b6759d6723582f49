import { type ReactNode, useState } from "react";
import { Disclosure } from "@/components/Disclosure";
import { lookUp } from "@/i18n/translations";
import type { Content, Description, Operation } from "./description";
import { Field, Fields } from "./Fields";
import { Prose } from "./Prose";
import { useText } from "./text";

interface Props {
  operation: Operation;
  description: Description;
}

export function OperationRow({ operation, description }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <li className="px-3 py-2.5">
      <Disclosure open={open} onToggle={setOpen} className="min-h-6 w-full font-mono text-[0.8125rem]">
        <span className="w-13 shrink-0 font-semibold text-accent">{operation.method}</span>{" "}
        <span className="wrap-anywhere">{operation.path}</span>
      </Disclosure>
      <p className="mt-0.5 pl-6 text-muted">
        <span className="mr-1 font-medium">{operation.operationId.split("_")[1]}.</span>{" "}
        <Prose>{operation.description}</Prose>
      </p>
      {open && <Details operation={operation} description={description} />}
    </li>
  );
}

function Details({ operation: { security, parameters, requestBody, responses }, description }: Props) {
  const text = useText();
  const statuses = Object.entries(responses);
  const errors = statuses.map(([status]) => status).filter((status) => status >= "400");
  const shape = (content: Content = {}) =>
    Object.entries(content).map(([mediaType, { schema = {} }]) => (
      <div key={mediaType}>
        <p className="mt-1 font-mono text-xs text-muted">{mediaType}</p>
        <Fields schema={schema} description={description} />
      </div>
    ));
  return (
    <div className="mt-3 grid grid-cols-1 gap-4 pb-2 pl-6">
      {security?.length === 0 && <p>{text.noToken}</p>}
      {parameters && (
        <Part title={text.parameters}>
          <ul>
            {parameters.map((parameter) => (
              <Field
                key={parameter.name}
                name={parameter.name}
                schema={{ ...parameter.schema, description: parameter.description }}
                place={lookUp(text.places, parameter.in)}
                description={description}
              />
            ))}
          </ul>
        </Part>
      )}
      {requestBody && <Part title={text.body}>{shape(requestBody.content)}</Part>}
      {statuses
        .filter(([status]) => !errors.includes(status))
        .map(([status, answer]) => (
          <Part key={status} title={text.answer(status)}>
            {answer.description !== "OK" && <Prose>{answer.description}</Prose>}
            {shape(answer.content)}
          </Part>
        ))}
      <Part title={text.errors}>
        <p className="text-muted">{errors.join(", ")}</p>
      </Part>
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}
