import { useQuery } from "@tanstack/react-query";
import {
  CalendarCheck,
  ChartColumn,
  GitPullRequest,
  Headset,
  LayoutTemplate,
  Siren,
  Telescope,
  Trash2,
} from "lucide-react";
import { useId, useState } from "react";
import { Badge } from "@/components/Badge";
import { IconButton } from "@/components/Button";
import { useUser } from "@/features/auth/useUser";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { Loaded } from "@/features/requests/Loaded";
import { useLanguage } from "@/i18n/language";
import { lookUp } from "@/i18n/translations";
import { deleteTemplate, type Template, templatesQuery } from "./queries";
import { useText } from "./text";

const marks = {
  "personal-assistant": <CalendarCheck />,
  "data-analyst": <ChartColumn />,
  "code-reviewer": <GitPullRequest />,
  "support-desk": <Headset />,
  "operations-triage": <Siren />,
  "research-lead": <Telescope />,
};

export function TemplateGallery({ onChoose }: { onChoose: (template: Template) => void }) {
  const text = useText();
  const { admin } = useUser();
  const templates = useQuery(templatesQuery(useLanguage()));
  const [removing, setRemoving] = useState<Template>();
  return (
    <section aria-label={text.templates} className="grid grid-cols-1 gap-3">
      <h2 className="text-base font-semibold">{text.templates}</h2>
      <Loaded query={templates}>
        {(list) => (
          <ul className="grid grid-cols-1 gap-3 lg:grid-cols-2">
            {list.map((template) => (
              <Card
                key={template.id}
                template={template}
                onChoose={() => onChoose(template)}
                onRemove={admin && !template.builtIn ? () => setRemoving(template) : undefined}
              />
            ))}
          </ul>
        )}
      </Loaded>
      {removing && (
        <DeleteDialog
          name={removing.name}
          description={text.removeHint}
          action={() => deleteTemplate(removing.id)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </section>
  );
}

interface CardProps {
  template: Template;
  onChoose: () => void;
  onRemove?: () => void;
}

function Card({ template: { id, name, description, builtIn }, onChoose, onRemove }: CardProps) {
  const text = useText();
  const descriptionId = useId();
  return (
    <li className="relative flex gap-3.5 card p-4 transition hover:border-line-strong hover:shadow-sm">
      <span className="grid size-10 shrink-0 place-items-center rounded-xl bg-accent-soft text-accent *:size-5!">
        {lookUp(marks, id) ?? <LayoutTemplate />}
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2">
          <button
            type="button"
            aria-describedby={descriptionId}
            className="text-left text-base font-semibold after:absolute after:inset-0"
            onClick={onChoose}
          >
            {name}
          </button>
          {!builtIn && <Badge>{text.ours}</Badge>}
        </div>
        <p id={descriptionId} className="mt-0.5 line-clamp-3 text-muted">
          {description}
        </p>
      </div>
      {onRemove && (
        <IconButton icon={Trash2} label={text.remove(name)} className="relative" onClick={onRemove} />
      )}
    </li>
  );
}
