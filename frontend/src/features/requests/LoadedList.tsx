import type { ComponentProps, ReactElement, ReactNode } from "react";
import { EmptyNote } from "@/components/Empty";
import { ShowMore } from "@/components/ShowMore";
import { Loaded, type Query } from "./Loaded";

interface Props<Item> {
  query: Query<Item[]> & (ComponentProps<typeof ShowMore>["query"] | { hasNextPage?: undefined });
  /** An `Empty` for a list that is its page, and a sentence for one among other things. */
  empty: ReactElement | string;
  children: (items: Item[]) => ReactNode;
}

/** A list in each of its states: loading, failed, empty, and with further pages. */
export function LoadedList<Item>({ query, empty, children }: Props<Item>) {
  const none = typeof empty === "string" ? <EmptyNote>{empty}</EmptyNote> : empty;
  return (
    <>
      <Loaded query={query}>{(items) => (items.length === 0 ? none : children(items))}</Loaded>
      {query.hasNextPage && <ShowMore query={query} />}
    </>
  );
}
