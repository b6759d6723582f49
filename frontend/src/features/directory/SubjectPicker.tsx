import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useCombobox } from "downshift";
import { Popover } from "radix-ui";
import { type ComponentProps, useState } from "react";
import type { Subject } from "@/api/types";
import { TextField } from "@/components/Field";
import { Loaded } from "@/features/requests/Loaded";
import { useDebounced } from "@/hooks/useDebounced";
import { directoryQuery } from "./queries";
import { SubjectIcon } from "./SubjectIcon";
import { useText } from "./text";
import { useSubjectDetail } from "./useSubjectDetail";
import { useSubjectName } from "./useSubjectName";

interface Props {
  label: string;
  hint?: string;
  /** Only admins can search for agents. */
  kinds: ("user" | "service" | "group" | "agent" | "everyone")[];
  /** Ids not to offer. */
  except?: string[];
  required?: boolean;
  /** Without one, the field empties after each choice. */
  value?: Subject;
  /** Called with nothing when the chosen name is edited. */
  onChange: (subject: Subject | undefined) => void;
}

const everyone: Subject = { kind: "everyone", id: "", name: "", detail: "" };

export function SubjectPicker({ label, hint, kinds, except = [], required, value, onChange }: Props) {
  const text = useText();
  const nameOf = useSubjectName();
  const detailOf = useSubjectDetail();
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed.trim());
  const found = useQuery(directoryQuery(query, kinds.includes("agent")));
  const offersEveryone = text.everyone.toLowerCase().includes(query.toLowerCase());
  const items = [...(offersEveryone ? [everyone] : []), ...(found.data ?? [])].filter(
    (subject) => kinds.some((kind) => kind === subject.kind) && !except.includes(subject.id),
  );

  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputValue: value ? nameOf(value) : typed,
    selectedItem: null,
    itemToString: (subject) => (subject ? nameOf(subject) : ""),
    onSelectedItemChange({ selectedItem }) {
      setTyped("");
      onChange(selectedItem ?? undefined);
    },
  });
  const input: ComponentProps<"input"> = getInputProps({
    "aria-labelledby": undefined,
    ref: (field: HTMLInputElement | null) =>
      field?.setCustomValidity(required && !value ? text.chooseOne : ""),
    onChange({ currentTarget }) {
      setTyped(currentTarget.value);
      if (value) onChange(undefined);
    },
  });
  // TextField has its own, which its label points to.
  delete input.id;
  const menu = getMenuProps({ "aria-label": text.matches }, { suppressRefError: true });

  // The list is a popover so that Escape closes it, and not the dialog around it.
  return (
    <Popover.Root open={isOpen}>
      <Popover.Anchor>
        <TextField label={label} hint={hint} placeholder={text.search} {...input} />
      </Popover.Anchor>
      <Popover.Content
        role="presentation"
        sideOffset={4}
        className="z-50 w-(--radix-popover-trigger-width) card p-1 shadow-lg"
        onOpenAutoFocus={(event) => event.preventDefault()}
      >
        <Loaded query={found}>
          {() =>
            items.length === 0 && (
              <p role="status" className="px-2.5 py-2 text-muted">
                {text.noMatch}
              </p>
            )
          }
        </Loaded>
        <div {...menu} className="max-h-60 overflow-y-auto">
          {items.map((item, index) => (
            <div
              key={item.id}
              {...getItemProps({ item, index })}
              className={clsx(
                "flex h-10 cursor-pointer items-center gap-2.5 rounded-lg px-2",
                index === highlightedIndex && "bg-hover",
              )}
            >
              <SubjectIcon subject={item} />
              <span className="truncate font-medium">{nameOf(item)}</span>
              <span className="truncate text-[0.8125rem] text-muted">{detailOf(item)}</span>
            </div>
          ))}
        </div>
      </Popover.Content>
    </Popover.Root>
  );
}
