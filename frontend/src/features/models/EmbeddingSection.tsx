import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Section } from "@/components/Page";
import { Rows } from "@/components/Row";
import { Loaded } from "@/features/requests/Loaded";
import { ModelDialog } from "./ModelDialog";
import { ModelRow } from "./ModelRow";
import { embeddingModelsQuery } from "./queries";
import { useSpecialistText } from "./specialistText";
import { useText } from "./text";

export function EmbeddingSection() {
  const text = useSpecialistText();
  const { addEmbedding } = useText();
  const models = useQuery(embeddingModelsQuery);
  const [adding, setAdding] = useState(false);
  return (
    <Section title={text.embedding} description={text.embeddingHint}>
      <Loaded query={models}>
        {(list) => (
          <div className="grid grid-cols-1 gap-3">
            {list.length === 0 ? (
              <div>
                <Button icon={Plus} onClick={() => setAdding(true)}>
                  {addEmbedding}
                </Button>
              </div>
            ) : (
              <Rows label={text.embedding}>
                {list.map((model) => (
                  <ModelRow key={model.id} model={model} />
                ))}
              </Rows>
            )}
            <p className="text-xs text-muted">{text.embeddingSees}</p>
          </div>
        )}
      </Loaded>
      {adding && <ModelDialog embeds onClose={() => setAdding(false)} />}
    </Section>
  );
}
