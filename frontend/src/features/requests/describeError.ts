import { ApiError } from "@/api/http";
import { lookUp } from "@/i18n/translations";
import { useErrorText } from "./errorText";
import { useFieldText } from "./fieldText";

/** Turns an error into a translated sentence, with the server's English words where they add facts. */
export function useDescribeError() {
  const text = useErrorText();
  const { fields, aField, problems } = useFieldText();
  return (error: unknown): { title: string; detail?: string } => {
    if (!(error instanceof ApiError)) return { title: text.unknown, detail: String(error) };
    const complete = lookUp(text.complete, error.reason);
    if (complete) return { title: complete };
    const { field = "", problem = "", limit = "" } = error.metadata;
    const title =
      lookUp(problems, problem)?.(lookUp(fields, field) ?? aField, limit) ??
      lookUp(text.withDetail, error.reason) ??
      (error.status === 409
        ? Object.entries(text.conflicts).find(([kind]) => error.reason.includes(kind))?.[1]
        : undefined) ??
      lookUp(text.statuses, String(error.status)) ??
      text.unknown;
    return { title, detail: error.message };
  };
}
