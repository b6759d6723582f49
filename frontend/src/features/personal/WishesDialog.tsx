import { useMutation } from "@tanstack/react-query";
import { Button } from "@/components/Button";
import { Dialog } from "@/components/Dialog";
import { Literal } from "@/components/Literal";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { lookUp } from "@/i18n/translations";
import { grant, type Wish } from "./queries";
import { useText } from "./text";

export function WishesDialog({ wishes, onClose }: { wishes: Wish[]; onClose: () => void }) {
  const text = useText();
  const allow = useMutation({ mutationFn: grant });
  return (
    <Dialog wide title={text.reviewTitle} description={text.reviewHint} onClose={onClose}>
      <ul className="grid grid-cols-1 gap-3">
        {wishes.map((wish, index) => (
          <li key={`${wish.id} ${index}`} className="flex items-end gap-3">
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
              <span className="text-[0.8125rem] text-muted">{lookUp(text.kinds, wish.kind)}</span>
              <pre className="rounded-lg border bg-canvas px-3 py-2 text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
                <bdo dir="ltr">
                  <Literal>{wish.text}</Literal>
                </bdo>
              </pre>
            </div>
            <Button
              busy={allow.isPending && allow.variables.id === wish.id}
              onClick={() => allow.mutate(wish)}
            >
              {text.allow}
            </Button>
          </li>
        ))}
      </ul>
      <ErrorNotice error={allow.error} />
    </Dialog>
  );
}
