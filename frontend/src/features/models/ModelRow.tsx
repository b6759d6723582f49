import { useMutation, useQuery } from "@tanstack/react-query";
import { Coins, Pencil, Star, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Model } from "@/api/types";
import { Avatar } from "@/components/Avatar";
import { Badge } from "@/components/Badge";
import { Menu } from "@/components/Menu";
import { Row } from "@/components/Row";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { settingsQuery } from "@/features/installation/queries";
import { useCommonText } from "@/i18n/common";
import { useFormat } from "@/i18n/format";
import { useLanguage } from "@/i18n/language";
import { ModelDialog } from "./ModelDialog";
import { deleteModel, providersQuery, setDefaultModel } from "./queries";
import { isPriced } from "./terms";
import { TermsDialog } from "./TermsDialog";
import { useText } from "./text";

export function ModelRow({ model, fallback }: { model: Model; fallback?: Model }) {
  const text = useText();
  const common = useCommonText();
  const format = useFormat();
  const language = useLanguage();
  const [dialog, setDialog] = useState<"edit" | "terms" | "delete">();
  const close = () => setDialog(undefined);
  const makeDefault = useMutation({ mutationFn: setDefaultModel, onError: useErrorToast() });

  const { config, terms } = model;
  const embeds = config?.embeds;
  const provider = useQuery(providersQuery).data?.find(({ id }) => id === config?.provider);
  const currency = useQuery(settingsQuery).data?.currency;
  const price = (amount: number) =>
    amount.toLocaleString(language, { style: "currency", currency, maximumFractionDigits: 4 });
  const facts = [
    provider?.name,
    config?.model,
    config?.contextWindow && text.tokens(format.number(config.contextWindow)),
    fallback && text.fallsBackTo(fallback.name),
    isPriced(terms)
      ? currency &&
        (embeds
          ? text.pricedInput(price(terms.inputPrice))
          : text.priced(price(terms.inputPrice), price(terms.outputPrice)))
      : text.unpriced,
  ];
  return (
    <Row
      icon={<Avatar name={model.name} />}
      title={model.name}
      badges={
        <>
          {model.isDefault && <Badge accent>{embeds ? text.inUse : text.isDefault}</Badge>}
          {model.vision && <Badge>{text.readsScans}</Badge>}
          {model.fromFlag && <Badge>{text.fromFlag(embeds ? "--embedding-model" : "--model")}</Badge>}
          {terms?.restricted && <Badge>{text.limitedTo(terms.groupIds.length)}</Badge>}
        </>
      }
      facts={facts}
    >
      <Menu
        subject={model.name}
        items={[
          !model.fromFlag && { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
          { label: text.terms, icon: Coins, onSelect: () => setDialog("terms") },
          !model.isDefault &&
            !embeds && {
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
      {dialog === "edit" && <ModelDialog stored={model} embeds={embeds} onClose={close} />}
      {dialog === "terms" && <TermsDialog model={model} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={model.name}
          description={embeds ? text.deleteEmbeddingHint : text.deleteHint}
          action={() => deleteModel(model.id)}
          onClose={close}
        />
      )}
    </Row>
  );
}
