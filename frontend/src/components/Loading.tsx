import { LoaderCircle } from "lucide-react";
import { useCommonText } from "@/i18n/common";

export function Loading() {
  const text = useCommonText();
  return (
    <div role="status" className="flex flex-1 items-center justify-center p-2 text-muted">
      <LoaderCircle className="animate-spin" />
      <span className="sr-only">{text.loading}</span>
    </div>
  );
}
