import createClient from "openapi-fetch";
import type { paths } from "./generated/schema";
import { sendSignedIn } from "./session";

export { received } from "./http";

export const api = createClient<paths>({ fetch: sendSignedIn });

/** How every list of the API pages, as options for an infinite query. */
export const paging = {
  initialPageParam: "",
  getNextPageParam: (page: { nextPageToken: string }) => page.nextPageToken || undefined,
};
