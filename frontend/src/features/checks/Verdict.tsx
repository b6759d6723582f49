import clsx from "clsx";
import { CircleCheck, CircleDashed, CircleHelp, CircleX, LoaderCircle } from "lucide-react";
import { lookUp } from "@/i18n/translations";
import { useText } from "./text";

const marks = {
  passed: { Icon: CircleCheck, colour: "text-accent" },
  failed: { Icon: CircleX, colour: "text-danger" },
  undecided: { Icon: CircleHelp, colour: "text-warning" },
  pending: { Icon: LoaderCircle, colour: "text-muted *:animate-spin" },
  untried: { Icon: CircleDashed, colour: "text-muted" },
};

interface Props {
  verdict: string;
  /** Leaves the word to screen readers. */
  bare?: boolean;
}

export function Verdict({ verdict, bare }: Props) {
  const text = useText();
  const { Icon, colour } = lookUp(marks, verdict) ?? marks.untried;
  return (
    <span className={clsx("relative inline-flex shrink-0 items-center gap-1.5", colour)}>
      <Icon />
      <span className={clsx(bare && "sr-only")}>{lookUp(text.verdicts, verdict) ?? verdict}</span>
    </span>
  );
}
