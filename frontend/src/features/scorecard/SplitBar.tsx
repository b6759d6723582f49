import { type Split, totalOf } from "./compare";

/** Only a picture: the numbers stand beside it. */
export function SplitBar({ split }: { split: Split }) {
  return (
    <div aria-hidden className="flex h-1.5 gap-0.5 overflow-hidden rounded-full">
      {totalOf(split) === 0 && <div className="grow bg-hover" />}
      {split.good > 0 && <div className="min-w-1 bg-accent" style={{ flexGrow: split.good }} />}
      {split.bad > 0 && <div className="min-w-1 bg-danger" style={{ flexGrow: split.bad }} />}
    </div>
  );
}
