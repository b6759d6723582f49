import type { ModelTest } from "@/api/types";
import { Callout } from "@/components/Callout";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFormat } from "@/i18n/format";
import { useText } from "./text";

export function TestOutcome({
  embeds,
  pending,
  result,
  error,
}: {
  embeds: boolean;
  pending: boolean;
  result?: ModelTest;
  error: unknown;
}) {
  const text = useText();
  const format = useFormat();
  if (pending) return <Callout tone="info" title={embeds ? text.testingEmbedding : text.testing} />;
  if (!result) return <ErrorNotice error={error} />;
  if (!result.ok) return <Callout tone="danger" title={text.testFailed} detail={result.problem} />;
  if (result.problem) return <Callout tone="warning" title={text.testWarning} detail={result.problem} />;
  if (embeds)
    return <Callout tone="success" title={text.embeddingPassed(format.number(result.dimensions))} />;
  const detail = result.contextWindow
    ? text.windowFound(format.number(result.contextWindow))
    : text.windowUnknown;
  return <Callout tone="success" title={text.testPassed} detail={detail} />;
}
