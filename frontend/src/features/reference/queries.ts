import { queryOptions } from "@tanstack/react-query";
import { send } from "@/api/http";
import type { Description } from "./description";

export const descriptionQuery = queryOptions({
  queryKey: ["openapi"],
  queryFn: async ({ signal }) =>
    (await (await send(new Request("/api/openapi.json", { signal }))).json()) as Description,
  staleTime: Infinity,
});
