import { FileQuestion } from "lucide-react";
import { BlobImage } from "@/components/BlobImage";
import { Empty } from "@/components/Empty";
import { Loading } from "@/components/Loading";
import { onDemand } from "@/components/onDemand";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import type { Content } from "../content";
import { isInMixedFolder } from "../paths";
import { useText } from "./text";

const PdfView = onDemand(async () => (await import("../pdf/PdfView")).PdfView, <Loading />);

export function NotText({ path, content }: { path: string; content: Content }) {
  const text = useText();
  const concealed = !hasLevel(useAgent(), "fork") && isInMixedFolder(path);
  if (content.kind === "missing" && concealed)
    return <Empty icon={FileQuestion} {...text.notText.unshared} />;
  if (content.kind === "text") return null;
  if (content.kind === "pdf") {
    return <PdfView key={content.version} blob={content.blob} />;
  }
  if (content.kind !== "picture") return <Empty icon={FileQuestion} {...text.notText[content.kind]} />;
  return (
    <div className="flex min-h-0 flex-1 items-center justify-center bg-sunken p-4">
      <BlobImage blob={content.blob} alt={path} className="max-h-full max-w-full" />
    </div>
  );
}
