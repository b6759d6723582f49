import clsx from "clsx";

const tints = ["bg-info", "bg-warning", "bg-accent"];

/** A name's first character in an arch, tinted the same way every time. */
export function Avatar({ name, large }: { name: string; large?: boolean }) {
  const first = name.codePointAt(0) ?? 32;
  return (
    <span
      aria-hidden
      className={clsx(
        "grid shrink-0 place-items-center rounded-t-[50%] rounded-b-[18%] pt-0.5 font-display font-semibold text-canvas uppercase",
        large ? "size-12 text-xl" : "size-7 text-sm",
        tints[first % tints.length],
      )}
    >
      {String.fromCodePoint(first)}
    </span>
  );
}
