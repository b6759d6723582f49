import { useSearchParams } from "react-router";
import { useCommonText } from "@/i18n/common";
import { SelectField } from "./Field";
import { Options } from "./Options";

/** The state that a page's list is narrowed to, or "" for all. It is part of the address. */
export const useStateFilter = () => useSearchParams()[0].get("state") ?? "";

export function StateFilter({ states }: { states: Record<string, string> }) {
  const text = useCommonText();
  const [, setSearch] = useSearchParams();
  return (
    <SelectField
      label={text.show}
      value={useStateFilter()}
      onChange={({ target }) => setSearch({ state: target.value })}
    >
      <Options names={{ "": text.everything, ...states }} />
    </SelectField>
  );
}
