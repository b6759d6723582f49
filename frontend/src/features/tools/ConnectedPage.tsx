import { useQuery } from "@tanstack/react-query";
import { Link, Navigate, useSearchParams } from "react-router";
import { Loading } from "@/components/Loading";
import { Page } from "@/components/Page";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { finishSignInQuery, useDeparture } from "./queries";
import { useText } from "./text";

/** Where a server's sign-in sends the browser back to. */
export function ConnectedPage() {
  const text = useText();
  const [answer] = useSearchParams();
  const { from } = useDeparture();
  const { isSuccess, error } = useQuery(finishSignInQuery(answer));
  if (isSuccess) return <Navigate to={from} replace />;
  if (!error) return <Loading />;
  return (
    <Page title={text.notConnected}>
      <ErrorNotice error={error} />
      <Link to={from} replace className="justify-self-start link">
        {text.back}
      </Link>
    </Page>
  );
}
