import { FilePlus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { NameDialog } from "@/features/requests/NameDialog";
import { NoModelNotice } from "@/features/models/NoModelNotice";
import { TemplateGallery } from "@/features/templates/TemplateGallery";
import { ImportButton } from "@/features/transfer/ImportButton";
import { useCommonText } from "@/i18n/common";
import { useText } from "./text";
import { useCreate } from "./useCreate";
import { WishForm } from "./WishForm";

const blank = { id: "", name: "" };

export function NewAgentPage() {
  const text = useText();
  const common = useCommonText();
  const create = useCreate();
  const [template, setTemplate] = useState<typeof blank>();
  return (
    <Page
      title={text.newAgent}
      description={text.hint}
      action={
        <div className="flex flex-wrap gap-2">
          <ImportButton />
          <Button icon={FilePlus} onClick={() => setTemplate(blank)}>
            {text.blank}
          </Button>
        </div>
      }
    >
      <NoModelNotice />
      <WishForm />
      <TemplateGallery onChoose={setTemplate} />
      {template && (
        <NameDialog
          title={text.newAgent}
          label={common.name}
          initial={template.name}
          submitLabel={common.create}
          action={(name) => create({ name, template: template.id })}
          onClose={() => setTemplate(undefined)}
        />
      )}
    </Page>
  );
}
