import { Button } from "@/components/Button";
import { Dialog, DialogActions } from "@/components/Dialog";
import { useText } from "./text";

export function DiscardDialog({ onDiscard, onKeep }: { onDiscard: () => void; onKeep: () => void }) {
  const text = useText();
  return (
    <Dialog title={text.confirmDiscard} description={text.confirmDiscardHint} onClose={onKeep}>
      <DialogActions>
        <Button variant="danger" onClick={onDiscard}>
          {text.discard}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
