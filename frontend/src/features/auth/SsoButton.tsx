import { useMutation } from "@tanstack/react-query";
import { Button } from "@/components/Button";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { startSso } from "./sso";
import { useText } from "./text";

export function SsoButton({ provider }: { provider: string }) {
  const text = useText();
  const start = useMutation({ mutationFn: startSso });
  return (
    <>
      <Button variant="primary" busy={start.isPending} onClick={() => start.mutate()}>
        <span className="truncate">{text.continueWith(provider)}</span>
      </Button>
      <ErrorNotice error={start.error} />
    </>
  );
}
