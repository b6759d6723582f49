import clsx from "clsx";
import { Fragment } from "react";
import { lookUp } from "@/i18n/translations";
import type { AttachedFeedback } from "./queries";
import { useText } from "./text";

type Props = Pick<AttachedFeedback, "rating" | "correction" | "exchange">;

/** What editors get, drawn alike for its author and for them. It is plain text, since Markdown can hide some. */
export function Copy({ rating, correction, exchange }: Props) {
  const text = useText();
  const lines = [
    { name: text.from, value: exchange.authorName },
    { name: text.message, value: exchange.message },
    { name: text.answer, value: exchange.answer },
    {
      name: text.rating,
      value: lookUp(text.ratings, rating),
      style: clsx("font-medium", rating === "up" ? "text-accent" : "text-danger"),
    },
    { name: text.correction, value: correction, style: "font-medium" },
  ];
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-2">
      {lines
        .filter(({ value }) => value)
        .map(({ name, value, style }) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd
              tabIndex={0}
              className={clsx("max-h-56 overflow-y-auto wrap-anywhere whitespace-pre-wrap", style)}
            >
              {value}
            </dd>
          </Fragment>
        ))}
    </dl>
  );
}
