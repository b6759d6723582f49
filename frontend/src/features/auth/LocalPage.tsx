import { useQuery } from "@tanstack/react-query";
import { Navigate } from "react-router";
import { enterPersonal } from "@/api/session";
import { Loading } from "@/components/Loading";
import { useLinkToken } from "./useLinkToken";

/** Where the link that `warren local` prints leads. If it is an old one, the entrance says what to do. */
export function LocalPage() {
  const token = useLinkToken();
  const { isPending } = useQuery({
    queryKey: ["local", token],
    queryFn: () => enterPersonal(token),
    staleTime: "static",
    gcTime: 0,
  });
  return isPending ? <Loading /> : <Navigate to="/" replace />;
}
