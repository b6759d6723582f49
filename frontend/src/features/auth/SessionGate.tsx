import { useQuery } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import { Outlet } from "react-router";
import { useSession } from "@/api/session";
import type { User } from "@/api/types";
import { Loaded } from "@/features/requests/Loaded";
import { Entrance } from "./Entrance";
import { resumeQuery } from "./queries";
import { useText } from "./text";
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
    <UserContext key={user.id} value={user}>
      <div className={token ? undefined : "invisible"}>
        <Outlet />
      </div>
      {!token && <SignInAgain user={user} />}
    </UserContext>
  );
}

/** A modal, so that it also covers and takes the focus from any dialog that was open. */
function SignInAgain({ user }: { user: User }) {
  const text = useText();
  return (
    <Dialog.Root open>
      <Dialog.Portal>
        <Dialog.Content aria-describedby={undefined} className="fixed inset-0 z-50 overflow-y-auto">
          <Dialog.Title className="sr-only">{text.signIn}</Dialog.Title>
          <Entrance expired={user} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
