import { useInfiniteQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { noticesQuery } from "./queries";

const Bell = lazy(async () => ({ default: (await import("./Bell")).Bell }));

/** It takes no room, and loads nothing more, for someone who has no notices. */
export function NoticesLink() {
  const { data = [] } = useInfiniteQuery(noticesQuery);
  return <Suspense>{data.length > 0 && <Bell unseen={data.filter(({ seen }) => !seen).length} />}</Suspense>;
}
