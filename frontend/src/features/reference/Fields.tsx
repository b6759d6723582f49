import { useState } from "react";
import { Disclosure } from "@/components/Disclosure";
import { type Description, fieldsOf, type Schema, typeOf } from "./description";
import { Prose } from "./Prose";

interface Props {
  name: string;
  schema: Schema;
  /** Where a parameter goes. */
  place?: string;
  description: Description;
}

export function Fields({ schema, description }: Pick<Props, "schema" | "description">) {
  return (
    <ul>
      {fieldsOf(schema, description).map(([name, field]) => (
        <Field key={name} name={name} schema={field} description={description} />
      ))}
    </ul>
  );
}

/** Its own fields show only when asked for, since a schema may hold itself. */
export function Field({ name, schema, place, description }: Props) {
  const [open, setOpen] = useState(false);
  const heading = (
    <span className="wrap-anywhere">
      <code className="mr-2 font-mono font-medium">{name}</code>{" "}
      <span className="text-xs text-muted">{[typeOf(schema), place].filter(Boolean).join(" · ")}</span>
    </span>
  );
  return (
    <li className="py-1">
      {fieldsOf(schema, description).length > 0 ? (
        <Disclosure open={open} onToggle={setOpen} className="min-h-6">
          {heading}
        </Disclosure>
      ) : (
        <div className="pl-6">{heading}</div>
      )}
      <p className="pl-6 text-muted">
        <Prose>{schema.description}</Prose>
      </p>
      {open && (
        <div className="ml-2 border-l border-line pl-2">
          <Fields schema={schema} description={description} />
        </div>
      )}
    </li>
  );
}
