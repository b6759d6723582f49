import { useMutation } from "@tanstack/react-query";
import { Button } from "@/components/Button";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { loadOlder } from "./queries";
import { useText } from "./text";

export function ShowEarlier({ conversationId }: { conversationId: string }) {
  const text = useText();
  const older = useMutation({ mutationFn: loadOlder, onError: useErrorToast() });
  return (
    <Button
      small
      className="justify-self-center"
      busy={older.isPending}
      onClick={() => older.mutate(conversationId)}
    >
      {text.showEarlier}
    </Button>
  );
}
