import type { ReactNode } from "react";
import { hasStatus } from "@/api/http";
import { Loading } from "@/components/Loading";
import { ErrorNotice } from "./ErrorNotice";

export interface Query<Data> {
  data: Data | undefined;
  error: unknown;
  refetch: () => unknown;
  isFetchNextPageError?: boolean;
}

interface Props<Data> {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. Data stays on screen when a later refresh fails, unless it is gone. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  const failure = (
    <div className="p-2">
      <ErrorNotice error={query.error} onRetry={query.refetch} />
    </div>
  );
  if (hasStatus(query.error, 404)) return failure;
  if (query.data === undefined) return query.error ? failure : <Loading />;
  return (
    <>
      {children(query.data)}
      {query.isFetchNextPageError && failure}
    </>
  );
}
