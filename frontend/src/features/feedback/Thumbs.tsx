import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useParams } from "react-router";
import { Button } from "@/components/Button";
import { onDemand } from "@/components/onDemand";
import { isLost } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { feedbackQuery, giveFeedback, withdrawFeedback } from "./queries";
import { RatingButtons } from "./RatingButtons";
import { useText } from "./text";

const FeedbackDialog = onDemand(async () => (await import("./FeedbackDialog")).FeedbackDialog);

/** Under an answer. One click rates it, and a second takes that back. */
export function Thumbs({ runId }: { runId: string }) {
  const text = useText();
  const lost = isLost(useAgent());
  const { conversationId = "" } = useParams();
  const { data: all } = useQuery(feedbackQuery(conversationId));
  const given = all?.find((feedback) => feedback.runId === runId);
  /** The rating that the dialog opened with. */
  const [editing, setEditing] = useState<string>();
  const onError = useErrorToast();
  const withdraw = useMutation({ mutationFn: () => withdrawFeedback(runId), onError });
  const rate = useMutation({
    mutationFn: (rating: string) => giveFeedback(runId, { rating }),
    onSuccess: (_, rating) => setEditing(rating === "down" ? rating : undefined),
    onError,
  });
  // Until it is known what was said before, a click could replace it.
  if (!all) return null;
  if (lost)
    return (
      given && (
        <Button small variant="ghost" busy={withdraw.isPending} onClick={() => withdraw.mutate()}>
          {text.withdraw}
        </Button>
      )
    );

  const written = given && (given.attached || given.correction !== "");
  function choose(rating: string) {
    if (written) setEditing(rating);
    else if (rating === given?.rating) withdraw.mutate();
    else rate.mutate(rating);
  }
  return (
    <div className="-ml-0.5 flex shrink-0 items-center gap-0.5">
      <RatingButtons value={given?.rating} onChoose={choose} />
      {given && (
        <Button small variant="ghost" onClick={() => setEditing(given.rating)}>
          {given.attached ? text.sent : written ? text.edit : text.more}
        </Button>
      )}

      {given && editing && (
        <FeedbackDialog initial={{ ...given, rating: editing }} onClose={() => setEditing(undefined)} />
      )}
    </div>
  );
}
