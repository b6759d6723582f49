import type { Model } from "@/api/types";
import { Dialog } from "@/components/Dialog";
import { ModelForm } from "./ModelForm";
import { useText } from "./text";

export function ModelDialog({ stored, onClose }: { stored?: Model; onClose: () => void }) {
  const text = useText();
  return (
    <Dialog wide title={stored ? text.editModel : text.addModel} onClose={onClose}>
      <ModelForm stored={stored} onSaved={onClose} />
    </Dialog>
  );
}
