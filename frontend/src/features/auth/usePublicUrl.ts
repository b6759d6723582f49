import { useQuery } from "@tanstack/react-query";
import { setupQuery } from "./queries";

/** What a link for someone else starts with. This browser may have come by another address. */
export function usePublicUrl(): string {
  const { data: { publicUrl } = { publicUrl: "" } } = useQuery(setupQuery);
  return publicUrl === "" ? location.origin : publicUrl;
}
