import { useMutation } from "@tanstack/react-query";
import type { Model } from "@/api/types";
import { SelectField } from "@/components/Field";
import { Section } from "@/components/Page";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { setVisionModel } from "./queries";
import { useSpecialistText } from "./specialistText";

export function VisionSection({ models }: { models: Model[] }) {
  const text = useSpecialistText();
  const choose = useMutation({
    mutationFn: setVisionModel,
    onError: useErrorToast(),
    scope: { id: "vision" },
  });
  return (
    <Section title={text.vision} description={text.visionHint}>
      <SelectField
        label={text.visionModel}
        hint={text.visionSees}
        value={choose.isPending ? choose.variables : (models.find(({ vision }) => vision)?.id ?? "")}
        onChange={({ target }) => choose.mutate(target.value)}
      >
        <option value="">{text.noVision}</option>
        {models.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
    </Section>
  );
}
