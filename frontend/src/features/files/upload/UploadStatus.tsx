import { Check, CircleAlert, LoaderCircle, X } from "lucide-react";
import { IconButton } from "@/components/Button";
import { useAgent } from "@/features/agents/useAgent";
import { useDescribeError } from "@/features/requests/describeError";
import { useCommonText } from "@/i18n/common";
import { useText } from "./text";
import { clearUploads, isWaiting, useUploads } from "./uploads";

/** How far the uploads have come, with each file that failed or got another name. */
export function UploadStatus() {
  const text = useText();
  const common = useCommonText();
  const describe = useDescribeError();
  const agent = useAgent();
  const uploads = useUploads(agent.id);
  const busy = uploads.some(isWaiting);
  if (uploads.length === 0) return null;

  const stored = uploads.filter(({ storedAs }) => storedAs).length;
  const failed = uploads.filter(({ error }) => error);
  const only = uploads.length === 1 && uploads[0]?.storedAs;
  // The server gives names back in their composed form.
  const renamed = uploads.filter(({ path, storedAs }) => storedAs && storedAs !== path.normalize());
  return (
    <section aria-label={text.uploads} className="rounded-xl bg-sunken text-[0.8125rem] wrap-anywhere">
      <div className="flex items-center gap-2 py-1 pr-1.5 pl-3">
        {busy ? (
          <LoaderCircle className="animate-spin text-muted" />
        ) : failed.length > 0 ? (
          <CircleAlert className="text-danger" />
        ) : (
          <Check className="text-accent" />
        )}
        <p role="status" className="min-w-0 flex-1 font-medium">
          {only ? text.uploaded(only) : text.progress(stored, uploads.length)}
        </p>
        <IconButton icon={X} label={busy ? text.stop : common.close} onClick={() => clearUploads(agent.id)} />
      </div>
      {failed.length + renamed.length > 0 && (
        <ul tabIndex={0} className="grid max-h-40 grid-cols-1 gap-1.5 overflow-y-auto border-t px-3 py-2">
          {failed.map(({ path, error }, index) => {
            const { title, detail } = describe(error);
            return (
              <li key={index}>
                <code className="text-xs">{path}</code> <p className="text-danger">{title}</p>
                <p className="text-muted">{detail}</p>
              </li>
            );
          })}
          {renamed.map(({ path, storedAs = "" }) => (
            <li key={storedAs} className="text-muted">
              {text.renamed(path, storedAs)}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
