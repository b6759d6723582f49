import { useMutation, useQuery } from "@tanstack/react-query";
import { Pencil, Star, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Model } from "@/api/types";
import { Avatar } from "@/components/Avatar";
import { Badge } from "@/components/Badge";
import { Menu } from "@/components/Menu";
import { DeleteDialog } from "@/features/feedback/DeleteDialog";
import { useErrorToast } from "@/features/feedback/useErrorToast";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { ModelDialog } from "./ModelDialog";
import { deleteModel, providersQuery, setDefaultModel } from "./queries";
import { useText } from "./text";

export function ModelRow({ model, fallback }: { model: Model; fallback?: Model }) {
  const text = useText();
  const common = useCommonText();
  const format = useFormat();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const makeDefault = useMutation({ mutationFn: setDefaultModel, onError: useErrorToast() });

  const { config } = model;
  const provider = useQuery(providersQuery).data?.find(({ id }) => id === config?.provider);
  const facts = [
    provider?.name,
    config?.model,
    config?.contextWindow && text.tokens(format.number(config.contextWindow)),
    fallback && text.fallsBackTo(fallback.name),
  ];
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <Avatar name={model.name} />
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="truncate font-medium">{model.name}</span>
          {model.isDefault && <Badge accent>{text.isDefault}</Badge>}
          {model.fromFlag && <Badge>{text.fromFlag}</Badge>}
        </div>
        <p className="text-[0.8125rem] wrap-anywhere text-muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <Menu
        subject={model.name}
        items={[
          !model.fromFlag && { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
          !model.isDefault && {
            label: text.makeDefault,
            icon: Star,
            onSelect: () => makeDefault.mutate(model.id),
          },
          !model.fromFlag && {
            label: common.delete,
            icon: Trash2,
            danger: true,
            onSelect: () => setDialog("delete"),
          },
        ]}
      />
      {dialog === "edit" && <ModelDialog stored={model} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={model.name}
          description={text.deleteHint}
          action={() => deleteModel(model.id)}
          onClose={close}
        />
      )}
    </li>
  );
}
