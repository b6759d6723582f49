import { useQuery } from "@tanstack/react-query";
import { Activity } from "react";
import { Outlet } from "react-router";
import { useSession } from "@/api/session";
import { Loaded } from "@/features/feedback/Loaded";
import { Entrance } from "./Entrance";
import { resumeQuery } from "./queries";
import { UserContext } from "./useUser";

/**
 * Shows the console to whoever is signed in, and the way in to anyone else.
 * When a login expires the console is only hidden, so that its user finds their
 * unsaved work again. Another user gets a fresh one.
 */
export function SessionGate() {
  const { user, token } = useSession();
  const resume = useQuery({ ...resumeQuery, enabled: !user });
  if (!user) return <Loaded query={resume}>{() => <Entrance />}</Loaded>;
  return (
    <>
      {!token && <Entrance expired={user} />}
      <Activity key={user.id} mode={token ? "visible" : "hidden"}>
        <UserContext value={user}>
          <Outlet />
        </UserContext>
      </Activity>
    </>
  );
}
