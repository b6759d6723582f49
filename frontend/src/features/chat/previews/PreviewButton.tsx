import { Eye } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { IconButton } from "@/components/Button";
import { Fallback } from "@/components/Fallback";
import { baseName } from "@/features/files/paths";
import { useText } from "../text";

const PreviewDialog = lazy(async () => ({ default: (await import("./PreviewDialog")).PreviewDialog }));

/** For a file that the editor would show only as its source. */
export function PreviewButton({ path }: { path: string }) {
  const text = useText();
  const [open, setOpen] = useState(false);
  if (!/\.(md|markdown|csv|tsv|svg)$/i.test(path)) return null;
  const button = { icon: Eye, label: text.preview(baseName(path)), className: "-mx-1 size-7!" };
  return (
    <Fallback to={<IconButton {...button} disabled />}>
      <IconButton {...button} onClick={() => setOpen(true)} />
      <Suspense>{open && <PreviewDialog path={path} onClose={() => setOpen(false)} />}</Suspense>
    </Fallback>
  );
}
