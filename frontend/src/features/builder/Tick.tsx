import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { savingKey } from "@/api/saving";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/requests/useErrorToast";

interface Props {
  label: string;
  /** `mixed` is a group of which some are on. */
  state: boolean | "mixed";
  save: (on: boolean) => Promise<unknown>;
  /** What it is for. */
  children?: ReactNode;
}

/** A box that saves as it is ticked. It shows the choice at once, and goes back if that is refused. */
export function Tick({ label, state, save, children }: Props) {
  const agent = useAgent();
  const id = useId();
  const [wanted, setWanted] = useState<boolean>();
  const mutation = useMutation({
    mutationKey: savingKey,
    // One at a time, since several may change the same file.
    scope: { id: `tools.json of ${agent.id}` },
    mutationFn: save,
    onError: useErrorToast(),
  });
  const shown = wanted ?? state;
  return (
    <div className="flex min-w-0 flex-1 gap-2.5">
      <input
        id={id}
        type="checkbox"
        aria-describedby={`${id}-hint`}
        className="mt-0.5 size-4 shrink-0 accent-accent"
        ref={(box) => {
          if (box) box.indeterminate = shown === "mixed";
        }}
        checked={shown === true}
        onChange={({ target: { checked } }) => {
          setWanted(checked);
          mutation.mutate(checked, { onSettled: () => setWanted(undefined) });
        }}
      />
      <div className="min-w-0 wrap-anywhere">
        <label htmlFor={id} className="cursor-pointer font-medium">
          {label}
        </label>
        <div id={`${id}-hint`} className="text-[0.8125rem] text-muted">
          {children}
        </div>
      </div>
    </div>
  );
}
