import { Plus, X } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { Button, IconButton } from "@/components/Button";
import { useText } from "./text";

type TextKey<Item> = { [Key in keyof Item]: Item[Key] extends string ? Key : never }[keyof Item];

/** One object in a form. Spread `bind(key)` on the control of a text. */
export function editing<Item>(item: Item, onChange: (item: Item) => void) {
  const set = (changes: Partial<Item>) => onChange({ ...item, ...changes });
  const bind = (key: TextKey<Item>) => ({
    value: item[key] as string,
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange({ ...item, [key]: target.value }),
  });
  return { item, set, bind };
}

export type Editing<Item> = ReturnType<typeof editing<Item>>;

interface Props<Item> {
  words: { legend: string; hint: string; item: string; add: string };
  items: Item[];
  blank: Item;
  onChange: (items: Item[]) => void;
  Fields: (props: Editing<Item>) => ReactNode;
}

export function ListField<Item>({ words, items, blank, onChange, Fields }: Props<Item>) {
  const text = useText();
  return (
    <fieldset className="grid min-w-0 grid-cols-1 gap-2">
      <legend className="font-medium">{words.legend}</legend>
      <p className="text-xs text-muted">{words.hint}</p>
      {items.map((item, at) => (
        <div key={at} role="group" aria-label={`${words.item} ${at + 1}`} className="flex items-start card">
          <div className="grid min-w-0 flex-1 grid-cols-1 gap-3 py-3 pl-3 sm:grid-cols-2">
            <Fields {...editing(item, (changed) => onChange(items.with(at, changed)))} />
          </div>
          <IconButton
            icon={X}
            label={text.remove(`${words.item} ${at + 1}`)}
            className="m-1"
            onClick={() => onChange(items.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button small icon={Plus} className="justify-self-start" onClick={() => onChange([...items, blank])}>
        {words.add}
      </Button>
    </fieldset>
  );
}
