import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { usePersonal } from "@/api/session";
import { Button } from "@/components/Button";
import { Dialog, DialogActions } from "@/components/Dialog";
import { Checkbox, TextArea } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { Copy } from "./Copy";
import { exchangeQuery, type Feedback, giveFeedback, withdrawFeedback } from "./queries";
import { RatingButtons } from "./RatingButtons";
import { useText } from "./text";

export function FeedbackDialog({ initial, onClose }: { initial: Feedback; onClose: () => void }) {
  const text = useText();
  const alone = usePersonal();
  const { runId } = initial;
  const [rating, setRating] = useState(initial.rating);
  const [correction, setCorrection] = useState(initial.correction);
  const [attach, setAttach] = useState(initial.attached);
  const exchange = useQuery({ ...exchangeQuery(runId), enabled: attach });
  const save = useMutation({
    mutationFn: () => giveFeedback(runId, { rating, correction, attach }),
    onSuccess: onClose,
  });
  const withdraw = useMutation({ mutationFn: () => withdrawFeedback(runId), onSuccess: onClose });
  return (
    <Dialog wide title={text.title} description={alone ? undefined : text.privacy} onClose={onClose}>
      <Form onSubmit={save.mutate}>
        <RatingButtons value={rating} onChoose={setRating} />
        <TextArea
          autoFocus
          rows={3}
          label={text.correction}
          hint={text.correctionHint}
          value={correction}
          onChange={(event) => setCorrection(event.target.value)}
        />
        {!alone && (
          <Checkbox
            label={text.attach}
            checked={attach}
            onChange={(event) => setAttach(event.target.checked)}
          />
        )}
        {attach && (
          <section aria-label={text.preview} className="grid grid-cols-1 gap-3 card p-4">
            <h3 className="font-semibold">{text.preview}</h3>
            <Loaded query={exchange}>
              {(shown) => <Copy rating={rating} correction={correction.trim()} exchange={shown} />}
            </Loaded>
            <p className="text-xs text-muted">{text.previewHint}</p>
          </section>
        )}
        <ErrorNotice error={save.error ?? withdraw.error} />
        <DialogActions>
          <Button busy={withdraw.isPending} onClick={() => withdraw.mutate()}>
            {text.withdraw}
          </Button>
          {/* Nothing is sent that has not been shown. */}
          <Button type="submit" variant="primary" busy={save.isPending} disabled={attach && !exchange.data}>
            {attach ? text.send : text.save}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
