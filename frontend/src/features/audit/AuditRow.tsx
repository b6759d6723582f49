import type { AuditEntry } from "@/api/types";
import { useLanguage } from "@/i18n/language";
import { lookUp } from "@/i18n/translations";
import { useActionText } from "./actionText";
import { useDetailText } from "./detailText";
import { useText } from "./text";
import { useDetails } from "./useDetails";

export function AuditRow({ entry }: { entry: AuditEntry }) {
  const text = useText();
  const language = useLanguage();
  const { actions } = useActionText();
  const actor = entry.actorName || (entry.address ? text.stranger : text.nobody);
  const isOwnAccount = entry.actorId !== "" && entry.targetId === entry.actorId;
  const { words } = useDetailText();
  // A target with no id is the organisation or everyone, under the server's word for it.
  const whole = !entry.targetId && ["organisation", "everyone"].includes(entry.targetName);
  const details = useDetails(entry.details);
  return (
    <li className="grid gap-x-4 gap-y-0.5 px-4 py-2.5 wrap-anywhere sm:grid-cols-[9rem_1fr_auto]">
      <p className="font-medium">{actor}</p>
      <div>
        <p>
          {lookUp(actions, entry.action) ?? entry.action}
          {entry.targetName && !isOwnAccount && (
            <>
              {" · "}
              <span className="font-medium">
                {whole ? lookUp(words, entry.targetName) : entry.targetName}
              </span>
            </>
          )}
        </p>
        <p className="text-[0.8125rem] text-muted">{details.join(" · ")}</p>
      </div>
      <p className="flex flex-wrap gap-x-3 text-[0.8125rem] text-muted tabular-nums sm:flex-col sm:items-end">
        <time dateTime={entry.at}>
          {new Date(entry.at).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" })}
        </time>
        <span>{entry.address}</span>
      </p>
    </li>
  );
}
