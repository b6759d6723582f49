import { useQuery } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { SelectField } from "@/components/Field";
import { toolsQuery } from "./queries";
import { useText } from "./text";

interface Props extends ComponentProps<typeof SelectField> {
  /** It stays a choice even if it is not offered, so that saving other settings does not drop it. */
  stored: string;
}

/** An agent's image, among those that the operator offers. */
export function ImageField({ stored, ...select }: Props) {
  const text = useText();
  const sandbox = useQuery(toolsQuery).data?.sandbox;
  const [usual, ...others] = sandbox?.images ?? [];
  const withdrawn = usual !== undefined && stored !== usual;
  return (
    <SelectField hint={sandbox?.driver === "bubblewrap" ? text.imagesDontApply : text.imageHint} {...select}>
      <option value="">{usual ? text.defaultImage(usual) : text.byDefault}</option>
      {stored && !others.includes(stored) && (
        <option value={stored}>{withdrawn ? text.notOffered(stored) : stored}</option>
      )}
      {others.map((image) => (
        <option key={image}>{image}</option>
      ))}
    </SelectField>
  );
}
