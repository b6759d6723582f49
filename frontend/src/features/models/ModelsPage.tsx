import { useQuery } from "@tanstack/react-query";
import { Cpu, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { LoadedList } from "@/features/requests/LoadedList";
import { EmbeddingSection } from "./EmbeddingSection";
import { ModelDialog } from "./ModelDialog";
import { ModelRow } from "./ModelRow";
import { modelsQuery } from "./queries";
import { useText } from "./text";
import { VisionSection } from "./VisionSection";

export function ModelsPage() {
  const text = useText();
  const models = useQuery(modelsQuery);
  const [adding, setAdding] = useState(false);
  return (
    <Page
      title={text.models}
      description={text.modelsHint}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          {text.addModel}
        </Button>
      }
    >
      <LoadedList query={models} empty={<Empty icon={Cpu} title={text.noModel} hint={text.connectHint} />}>
        {(list) => (
          <Rows label={text.models}>
            {list.map((model) => (
              <ModelRow
                key={model.id}
                model={model}
                fallback={list.find(({ id }) => id === model.config?.fallbackId)}
              />
            ))}
          </Rows>
        )}
      </LoadedList>
      <EmbeddingSection />
      {models.data && <VisionSection models={models.data} />}
      {adding && <ModelDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
