import { type Language, useLanguage } from "@/i18n/language";
import { lookUp } from "@/i18n/translations";

export interface FieldText {
  label: string;
  hint?: string;
  choices?: Record<string, string>;
}

/** What the console says of one kind of channel. */
export interface KindText {
  name: string;
  /** What to do at the vendor's, in order. */
  steps: string[];
  /** By the fields' names. `transport` and `baseUrl` may be left out. */
  fields: Record<string, FieldText>;
  /** The choice of guests, for a kind that can tell its members. */
  members?: { label: string; hint: string };
  addressesHint: string;
  /** What comes before the channel's URL. */
  urlLabel?: string;
  /** Goes with a secret that Warren has made. */
  secretHint?: string;
  /** Where to send the message that links an account. */
  linkHint: string;
}

export type KindTexts = Record<Language, KindText>;

// Each kind has a file of its own, named as the server names the kind.
const files = import.meta.glob<KindTexts>("./kinds/*.ts", { eager: true, import: "text" });

export function useKindText(): (kind: string) => KindText {
  const language = useLanguage();
  return (kind) =>
    lookUp(files, `./kinds/${kind}.ts`)?.[language] ?? {
      name: kind,
      steps: [],
      fields: {},
      addressesHint: "",
      linkHint: "",
    };
}
