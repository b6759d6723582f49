import { ListPlus } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/Button";
import { onDemand } from "@/components/onDemand";
import { useCaptureText } from "./captureText";
import type { Origin } from "./queries";

const CaptureDialog = onDemand(async () => (await import("./CaptureDialog")).CaptureDialog);

/** Opens the form of a check that is made of an answer, or of attached feedback. */
export function CaptureButton({ origin }: { origin: Origin }) {
  const text = useCaptureText();
  const [open, setOpen] = useState(false);
  return (
    <>
      {"runId" in origin ? (
        <IconButton icon={ListPlus} label={text.make} className="-ml-1" onClick={() => setOpen(true)} />
      ) : (
        <Button small icon={ListPlus} onClick={() => setOpen(true)}>
          {text.make}
        </Button>
      )}
      {open && <CaptureDialog origin={origin} onClose={() => setOpen(false)} />}
    </>
  );
}
