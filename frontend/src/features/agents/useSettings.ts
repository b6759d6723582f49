import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, useState } from "react";
import { toast } from "sonner";
import { hasStatus } from "@/api/http";
import type { Agent } from "@/api/types";
import { blankIfZero } from "@/features/models/profile";
import { useCommonText } from "@/i18n/common";
import { updateAgent } from "./queries";

const modeOf = (mode = "") => (mode === "automatic" ? "" : mode);

const valuesOf = ({ name, description, settings }: Agent) => ({
  name,
  description,
  modelId: settings?.modelId ?? "",
  maxSteps: blankIfZero(settings?.maxSteps),
  maxMinutes: blankIfZero(settings?.maxMinutes),
  sandboxScope: settings?.sandboxScope ?? "",
  sandboxImage: settings?.sandboxImage ?? "",
  citations: settings?.openCitations ? "open" : "",
  memory: modeOf(settings?.learning.memory),
  skills: modeOf(settings?.learning.skills),
  subagents: modeOf(settings?.learning.subagents),
});

export type Values = ReturnType<typeof valuesOf>;
export type Name = keyof Values;

interface Edits {
  /** The agent as it was when the typing began. */
  base: Agent;
  typed: Partial<Values>;
}

/**
 * The settings form's state. A field follows the stored agent until the user types in it.
 * A save names the agent that the typing began on, so it fails if someone else saved since.
 * Only after the user has been shown what that changed can they save over it.
 */
export function useSettings(agent: Agent) {
  const common = useCommonText();
  const [edits, setEdits] = useState<Edits>();
  const stored = valuesOf(agent);
  const values = { ...stored, ...edits?.typed };

  const save = useMutation({
    mutationFn: (etag: string) =>
      updateAgent(agent.id, {
        etag,
        name: values.name.trim(),
        description: values.description,
        settings: {
          ...agent.settings,
          modelId: values.modelId,
          maxSteps: Number(values.maxSteps),
          maxMinutes: Number(values.maxMinutes),
          sandboxScope: values.sandboxScope,
          sandboxImage: values.sandboxImage,
          openCitations: values.citations === "open",
          learning: { memory: values.memory, skills: values.skills, subagents: values.subagents },
        },
      }),
    onSuccess() {
      toast.success(common.saved);
      setEdits(undefined);
    },
  });

  const base = edits?.base ?? agent;
  const before = valuesOf(base);
  const conflict = base.etag !== agent.etag && !save.isPending;
  return {
    stored,
    busy: save.isPending,
    /** The fields that someone else has changed, or undefined while nobody has saved anything. */
    theirs: conflict
      ? (Object.keys(stored) as Name[]).filter((name) => stored[name] !== before[name])
      : undefined,
    error: conflict && hasStatus(save.error, 412) ? null : save.error,
    bind: (name: Name) => ({
      value: values[name],
      onChange: ({ target: { value } }: ChangeEvent<{ value: string }>) =>
        setEdits({ base, typed: { ...edits?.typed, [name]: value } }),
    }),
    save: () => save.mutate(base.etag),
    saveMine: () => save.mutate(agent.etag),
    discard: () => {
      setEdits(undefined);
      save.reset();
    },
  };
}
