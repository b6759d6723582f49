import { useQuery } from "@tanstack/react-query";
import type { User } from "@/api/types";
import { Loaded } from "@/features/requests/Loaded";
import { Doorway } from "./Doorway";
import { Greeting } from "./Greeting";
import { LoginForm } from "./LoginForm";
import { setupQuery } from "./queries";
import { SetupForm } from "./SetupForm";
import { SsoButton } from "./SsoButton";
import { useText } from "./text";

/** The page for someone who is not signed in. It keeps the address, so a link works after login. */
export function Entrance({ expired }: { expired?: User }) {
  const text = useText();
  const setup = useQuery(setupQuery);
  return (
    <Doorway>
      <Loaded query={setup}>
        {({ required, ssoName, personal }) =>
          personal ? (
            <Greeting title={text.welcome} hint={text.needsLocalLink} />
          ) : required ? (
            <SetupForm />
          ) : (
            <>
              <Greeting title={text.welcomeBack} hint={expired ? text.expired : text.signInHint} />
              {ssoName && (
                <>
                  <SsoButton provider={ssoName} />
                  <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
                    {text.orPassword}
                  </p>
                </>
              )}
              <LoginForm expired={expired} secondary={ssoName !== ""} />
            </>
          )
        }
      </Loaded>
    </Doorway>
  );
}
