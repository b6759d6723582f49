import { useMutation, useQuery } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { Button } from "@/components/Button";
import { SelectField, TextArea } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { ModelOptions } from "@/features/models/ModelOptions";
import { modelsQuery } from "@/features/models/queries";
import { useFields } from "@/hooks/useFields";
import { sketchAgent } from "../queries";
import { SketchDialog } from "./SketchDialog";
import { useText } from "./text";

/** The sentence stays in its box whatever comes of it, to be sent again or reworded. */
export function WishForm() {
  const text = useText();
  const { data: models = [] } = useQuery(modelsQuery);
  const { values, bind } = useFields({ wish: "", modelId: "" });
  const sketch = useMutation({ mutationFn: sketchAgent });
  return (
    <>
      <Form className="grid gap-3 card p-5" onSubmit={() => sketch.mutate(values)}>
        <TextArea
          label={text.wish}
          hint={text.wishHint}
          placeholder={text.wishExample}
          rows={3}
          required
          {...bind("wish")}
        />
        <ErrorNotice error={sketch.error} />
        <div className="flex flex-wrap items-end justify-between gap-3">
          {models.filter(({ allowed }) => allowed).length > 1 && (
            <SelectField label={text.draftingModel} {...bind("modelId")}>
              <option value="">{text.defaultModel}</option>
              <ModelOptions />
            </SelectField>
          )}
          <Button type="submit" variant="primary" icon={Sparkles} className="ml-auto" busy={sketch.isPending}>
            {sketch.isPending ? text.drafting : text.draft}
          </Button>
        </div>
      </Form>
      {sketch.data && <SketchDialog sketch={sketch.data} onClose={sketch.reset} />}
    </>
  );
}
