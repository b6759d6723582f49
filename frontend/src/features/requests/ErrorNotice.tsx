import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { useCommonText } from "@/i18n/common";
import { useDescribeError } from "./describeError";

/** Says what went wrong and what to do. Renders nothing without an error. */
export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  const common = useCommonText();
  const describe = useDescribeError();
  if (!error) return null;
  return (
    <Callout tone="danger" {...describe(error)}>
      {onRetry && (
        <Button small onClick={() => void onRetry()}>
          {common.tryAgain}
        </Button>
      )}
    </Callout>
  );
}
