import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Disclosure } from "@/components/Disclosure";
import { EmptyNote } from "@/components/Empty";
import { Rows } from "@/components/Row";
import { SearchField } from "@/components/SearchField";
import { blankOperation, type Choice, choiceOf } from "./draft";
import { OperationFields } from "./OperationFields";
import { useText } from "./text";

const searchFrom = 8;
const mostShown = 50;

interface Props {
  choices: Choice[];
  onChange: (choices: Choice[]) => void;
}

export function OperationList({ choices, onChange }: Props) {
  const text = useText();
  const [query, setQuery] = useState("");
  const [open, setOpen] = useState<string>();
  const matches = choices.filter(({ operation: { name, method, path, description } }) =>
    `${name} ${method} ${path} ${description}`.toLowerCase().includes(query.toLowerCase()),
  );
  const listed = new Set(matches.slice(0, mostShown));
  const shown = choices.filter((choice) => listed.has(choice) || choice.key === open);
  const usable = new Set(matches.filter(({ problem }) => !problem));
  const tickedCount = choices.filter(({ ticked }) => ticked).length;
  const allTicked = [...usable].every(({ ticked }) => ticked);
  const change = (which: Set<Choice>, changes: Partial<Choice>) =>
    onChange(choices.map((choice) => (which.has(choice) ? { ...choice, ...changes } : choice)));

  function add() {
    const added = choiceOf(blankOperation);
    onChange([...choices, added]);
    setOpen(added.key);
  }

  return (
    <fieldset className="grid min-w-0 grid-cols-1 gap-2">
      <legend className="font-medium">{text.operations}</legend>
      <p className="text-xs text-muted">{text.operationsHint(tickedCount)}</p>
      {(choices.length >= searchFrom || query) && <SearchField label={text.search} onSearch={setQuery} />}
      {shown.length > 0 && (
        <Rows label={text.operations}>
          {shown.map((choice) => (
            <OperationRow
              key={choice.key}
              choice={choice}
              noneTicked={tickedCount === 0}
              open={choice.key === open}
              onToggle={(opened) => setOpen(opened ? choice.key : undefined)}
              onChange={(changes) => change(new Set([choice]), changes)}
            />
          ))}
        </Rows>
      )}
      {query && matches.length === 0 && <EmptyNote>{text.noMatch}</EmptyNote>}
      {matches.length > mostShown && <p className="text-muted">{text.more(matches.length - mostShown)}</p>}
      <div className="flex flex-wrap gap-2">
        <Button small icon={Plus} onClick={add}>
          {text.addOperation}
        </Button>
        {usable.size > 1 && (
          <Button small variant="ghost" onClick={() => change(usable, { ticked: !allTicked })}>
            {allTicked ? text.untickAll(usable.size) : text.tickAll(usable.size)}
          </Button>
        )}
      </div>
    </fieldset>
  );
}

interface RowProps {
  choice: Choice;
  noneTicked: boolean;
  open: boolean;
  onToggle: (open: boolean) => void;
  onChange: (changes: Partial<Choice>) => void;
}

function OperationRow({ choice, noneTicked, open, onToggle, onChange }: RowProps) {
  const { operation, ticked, problem, notes } = choice;
  const text = useText();
  const name = operation.name || text.unnamed;
  const title = (
    <span className="min-w-0 wrap-anywhere">
      <span className="mr-2 font-medium">{name}</span>
      <code className="text-xs text-muted">{`${operation.method} ${operation.path}`}</code>
    </span>
  );
  return (
    <li className="grid grid-cols-1 gap-2 px-3 py-2">
      <div className="flex items-center gap-2">
        <input
          ref={(box) => box?.setCustomValidity(noneTicked ? text.tickOne : "")}
          type="checkbox"
          aria-label={name}
          className="size-4 shrink-0 accent-accent"
          disabled={problem !== ""}
          checked={ticked}
          onChange={({ target }) => onChange({ ticked: target.checked })}
        />
        {problem ? (
          <span className="pl-6">{title}</span>
        ) : (
          <Disclosure open={open} onToggle={onToggle} className="flex-1">
            {title}
          </Disclosure>
        )}
      </div>
      {(problem || notes.length > 0) && (
        <p className="-mt-1.5 pl-12 text-xs wrap-anywhere text-muted">
          {problem ? text.unsupported(problem) : notes.join(" ")}
        </p>
      )}
      {open && (
        // One that is not ticked is not saved, so its empty fields must not hold the form up.
        <fieldset disabled={!ticked} className="min-w-0 pb-2 disabled:opacity-70">
          <OperationFields operation={operation} onChange={(changed) => onChange({ operation: changed })} />
        </fieldset>
      )}
    </li>
  );
}
