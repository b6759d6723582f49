import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";
import { isTransient } from "@/api/http";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { Loading } from "@/components/Loading";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFields } from "@/hooks/useFields";
import { NewPassword, RepeatPassword } from "./CredentialFields";
import { Doorway } from "./Doorway";
import { Greeting } from "./Greeting";
import { linkQuery, redeemLink } from "./queries";
import { useText } from "./text";
import { useLinkToken } from "./useLinkToken";

/** Where an invitation or a reset link leads. */
export function WelcomePage() {
  const text = useText();
  const token = useLinkToken();
  const { data: link, error, refetch } = useQuery(linkQuery(token));
  return (
    <Doorway>
      {link ? (
        <PasswordChoice key={token} token={token} {...link} />
      ) : error ? (
        <>
          <Greeting title={text.welcome} />
          <ErrorNotice error={error} onRetry={isTransient(error) ? refetch : undefined} />
          <Link to="/" className="justify-self-center link">
            {text.signIn}
          </Link>
        </>
      ) : (
        <Loading />
      )}
    </Doorway>
  );
}

function PasswordChoice({
  token,
  username,
  invitation,
}: {
  token: string;
  username: string;
  invitation: boolean;
}) {
  const text = useText();
  const navigate = useNavigate();
  const { values, bind } = useFields({ password: "", repeated: "" });
  const redeem = useMutation({
    mutationFn: redeemLink,
    onSuccess: () => navigate("/", { replace: true }),
    gcTime: 0,
  });
  return (
    <Form onSubmit={() => redeem.mutate({ token, password: values.password })}>
      <Greeting
        title={invitation ? text.welcome : text.welcomeBack}
        hint={invitation ? text.invited : text.wasReset}
      />
      <TextField label={text.username} readOnly autoComplete="username" value={username} />
      <NewPassword autoFocus {...bind("password")} />
      <RepeatPassword password={values.password} {...bind("repeated")} />
      <ErrorNotice error={redeem.error} />
      <Button type="submit" variant="primary" busy={redeem.isPending}>
        {text.setPassword}
      </Button>
    </Form>
  );
}
