import { Meter } from "@/components/Meter";
import { useFormat } from "@/i18n/format";
import { useText } from "./text";

/** How full a runner or a sandbox service is. */
export function Load({ label, used, most }: { label: string; used: number; most: number }) {
  const text = useText();
  const { number } = useFormat();
  return (
    <div className="w-24 shrink-0">
      <Meter label={label} value={used} max={most} caption={text.share(number(used), number(most))} />
    </div>
  );
}
