import { useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { usePersonal } from "@/api/session";
import { Callout } from "@/components/Callout";
import { Dialog } from "@/components/Dialog";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { lookUp } from "@/i18n/translations";
import { useCaptureText } from "./captureText";
import { CheckForm } from "./CheckDialog";
import { type Captured, captureQuery, type Origin } from "./queries";

export function CaptureDialog({ origin, onClose }: { origin: Origin; onClose: () => void }) {
  const text = useCaptureText();
  const agentId = useAgent().id;
  const query = useQuery(captureQuery(origin));
  const done = () => {
    toast.success(text.created);
    onClose();
  };
  return (
    <Dialog wide title={text.make} description={text.hint} onClose={onClose}>
      <Loaded query={query}>
        {({ config, ...captured }) =>
          config && (
            <div className="grid grid-cols-1 gap-4">
              <Notices {...captured} sent={"feedbackId" in origin} />
              <CheckForm
                agentId={agentId}
                initial={config}
                initialName={nameFor(config.message)}
                onDone={done}
              />
            </div>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function Notices({ masked, omissions, sent }: Omit<Captured, "config"> & { sent: boolean }) {
  const text = useCaptureText();
  const alone = usePersonal();
  const missing = omissions.map(({ kind, subject }) => lookUp(text.omissions, kind)?.(subject) ?? kind);
  return (
    <>
      {!alone && (
        <Callout
          tone="warning"
          title={text.readers}
          detail={sent ? `${text.readersHint}\n${text.outlives}` : text.readersHint}
        />
      )}
      {masked && <Callout tone="info" title={text.masked} />}
      {missing.length > 0 && <Callout tone="info" title={text.leftOut} detail={missing.join("\n")} />}
    </>
  );
}

/** The first words of a message, as the name of a file. */
function nameFor(message: string) {
  const words = message.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,12}/gu) ?? [];
  return words.slice(0, 5).join("-");
}
