import { useQuery } from "@tanstack/react-query";
import { Link, Navigate, useSearchParams } from "react-router";
import { Loading } from "@/components/Loading";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Doorway } from "./Doorway";
import { Greeting } from "./Greeting";
import { finishSsoQuery, useDeparture } from "./sso";
import { useText } from "./text";

/** Where the identity provider sends the browser back to. */
export function SsoPage() {
  const text = useText();
  const [answer] = useSearchParams();
  const { from, linking } = useDeparture();
  const { isSuccess, error } = useQuery(finishSsoQuery(answer));
  if (isSuccess) return <Navigate to={from} replace />;
  return (
    <Doorway>
      {error ? (
        <>
          <Greeting title={linking ? text.notLinked : text.notSignedIn} />
          <ErrorNotice error={error} />
          <Link to={from} replace className="justify-self-center link">
            {linking ? text.backToAccount : text.backToSignIn}
          </Link>
        </>
      ) : (
        <Loading />
      )}
    </Doorway>
  );
}
