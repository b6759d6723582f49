import { lookUp } from "@/i18n/translations";
import { useDetailText } from "./detailText";

// These hold ids, which tell a reader nothing. The export has them.
const ids = ["token", "viaToken", "run", "fork", "rule", "schedule"];

// These hold the server's own words. Any other value may be a name, and is shown as it is.
const worded = [
  "kind",
  "level",
  "admin",
  "service",
  "disabled",
  "restricted",
  "method",
  "reason",
  "from",
  "decision",
  "source",
  "behavior",
  "sandbox",
  "registry",
  "private",
  "trusted",
  "inCheck",
  "catalogueOnly",
  "sandboxScope",
];

// In these, zero stands for no limit.
const limits = [
  "cost",
  "tokens",
  "storageBytes",
  "messagesPerMinute",
  "conversationDays",
  "historyDays",
  "auditDays",
];

/** An entry's details, as phrases. */
export function useDetails(details: Record<string, string>): string[] {
  const text = useDetailText();
  const phrases = Object.keys({ ...text.names, ...details }).flatMap((key) => {
    const value = details[key];
    if (!value || ids.includes(key)) return [];
    const name = lookUp(text.names, key) ?? key;
    if (value === "0" && limits.includes(key)) return text.pair(name, text.noLimit);
    const word = worded.includes(key) ? lookUp(text.words, value) : undefined;
    return text.pair(name, word ?? value);
  });
  return details.viaToken ? [...phrases, text.viaToken] : phrases;
}
