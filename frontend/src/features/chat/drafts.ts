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
  /** The mode that a new conversation is to start in. */
  permissionMode?: string;
  /** Whether a new conversation is to be temporary. */
  temporary?: boolean;
  /** What was last sent without an acknowledgement, and so may have been stored. */
  attempt?: { message: string; idempotencyKey: string };
  /** Set while it is the new text of an earlier message. */
  editing?: boolean;
  /** The conversation that was made for a first message. */
  conversationId?: string;
}

const blank: Draft = { text: "", attachments: [] };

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
  useDrafts.setState({ [key]: { ...readDraft(key), ...changes } });
}

export const discardDraft = (key: string) => useDrafts.setState({ [key]: blank });

/** The same message gets the same key until it is acknowledged, so sending it again starts no second run. */
export function idempotencyKeyFor(key: string, body: object): string {
  const message = JSON.stringify(body);
  const { attempt } = readDraft(key);
  const idempotencyKey = attempt?.message === message ? attempt.idempotencyKey : nanoid();
  editDraft(key, { attempt: { message, idempotencyKey } });
  return idempotencyKey;
}

/** Takes what was sent out of a draft, and moves what was added meanwhile to the draft `next`. */
export function settleDraft(key: string, sent: Draft, next: string) {
  const { text, attachments, modelId } = readDraft(key);
  discardDraft(key);
  editDraft(next, {
    text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
    attachments: attachments.filter((path) => !sent.attachments.includes(path)),
    modelId,
  });
}
