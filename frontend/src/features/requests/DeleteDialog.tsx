import { useCommonText } from "@/i18n/common";
import { ActionDialog } from "./ActionDialog";

interface Props {
  name: string;
  /** What goes with it, and whether it can be undone. */
  description: string;
  action: () => Promise<unknown>;
  onClose: () => void;
}

export function DeleteDialog({ name, ...dialog }: Props) {
  const common = useCommonText();
  return <ActionDialog danger title={common.confirmDelete(name)} submitLabel={common.delete} {...dialog} />;
}
