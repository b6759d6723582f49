import { type ChangeEvent, useState } from "react";

/** The text fields of a form. Spread `bind(name)` on the control. */
export function useFields<Values extends Record<keyof Values, string>>(initial: Values) {
  const [values, setValues] = useState(initial);
  const set = (changes: Partial<Values>) => setValues((current) => ({ ...current, ...changes }));
  const bind = (name: keyof Values) => ({
    value: values[name],
    onChange: ({ target: { value } }: ChangeEvent<{ value: string }>) =>
      setValues((current) => ({ ...current, [name]: value })),
  });
  return { values, set, bind };
}

export type Fields<Values extends Record<keyof Values, string>> = ReturnType<typeof useFields<Values>>;
