import { useQuery } from "@tanstack/react-query";
import { modelsQuery } from "./queries";

/** The model profiles, as options of a select. */
export function ModelOptions({ except }: { except?: string }) {
  const { data: models = [] } = useQuery(modelsQuery);
  return models
    .filter((model) => model.id !== except)
    .map((model) => (
      <option key={model.id} value={model.id}>
        {model.name}
      </option>
    ));
}
