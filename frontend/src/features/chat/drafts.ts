import { nanoid } from "nanoid";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { whenUserLeaves } from "@/api/queryClient";

/** A message that the server has not acknowledged yet. */
export interface Draft {
  text: string;
  attachments: string[];
  /** Set once the user picks a model. Empty is the agent's. */
  modelId?: string;
  /** Changes with every edit and only then, so sending again after a lost answer starts no second run. */
  idempotencyKey: string;
  /** The conversation that was made for a first message that then failed. */
  conversationId?: string;
}

const blank: Draft = { text: "", attachments: [], idempotencyKey: "" };

// Session storage survives a reload, and leaves nothing behind on a shared computer.
const useDrafts = create(
  persist<Record<string, Draft>>(() => ({}), {
    name: "warren.drafts",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

whenUserLeaves(() => useDrafts.setState({}, true));

export const useDraft = (key: string) => useDrafts((drafts) => drafts[key] ?? blank);

export const readDraft = (key: string) => useDrafts.getState()[key] ?? blank;

export function editDraft(key: string, changes: Partial<Draft>) {
  useDrafts.setState({ [key]: { ...readDraft(key), idempotencyKey: nanoid(), ...changes } });
}

/** Takes what was sent out of a draft, and moves what was added meanwhile to the draft `next`. */
export function settleDraft(key: string, sent: Draft, next: string) {
  const { text, attachments, modelId } = readDraft(key);
  useDrafts.setState({ [key]: blank });
  editDraft(next, {
    text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
    attachments: attachments.filter((path) => !sent.attachments.includes(path)),
    modelId,
  });
}
