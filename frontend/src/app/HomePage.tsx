import { useQuery } from "@tanstack/react-query";
import { Navigate } from "react-router";
import { useSession } from "@/api/session";
import { useUser } from "@/features/auth/useUser";
import { Loaded } from "@/features/requests/Loaded";
import { ConnectPage } from "@/features/models/ConnectPage";
import { modelsQuery } from "@/features/models/queries";

export function HomePage() {
  const { admin } = useUser();
  const home = useSession(({ personalAgentId: id }) => (id ? `/agents/${id}` : "/agents"));
  const models = useQuery(modelsQuery);
  return (
    <Loaded query={models}>
      {(list) => (admin && list.length === 0 ? <ConnectPage /> : <Navigate to={home} replace />)}
    </Loaded>
  );
}
