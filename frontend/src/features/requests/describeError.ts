import { ApiError } from "@/api/http";
import { lookUp } from "@/i18n/translations";
import { useErrorText } from "./errorText";

/** Turns an error into a translated sentence, with the server's English words where they add facts. */
export function useDescribeError() {
  const text = useErrorText();
  return (error: unknown): { title: string; detail?: string } => {
    if (!(error instanceof ApiError)) return { title: text.unknown, detail: String(error) };
    const complete = lookUp(text.complete, error.reason);
    if (complete) return { title: complete };
    const title =
      lookUp(text.withDetail, error.reason) ?? lookUp(text.statuses, String(error.status)) ?? text.unknown;
    return { title, detail: error.message };
  };
}
