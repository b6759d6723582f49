import { useMutation } from "@tanstack/react-query";
import { Button } from "@/components/Button";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFields } from "@/hooks/useFields";
import { NewPassword, NewUsername, RepeatPassword } from "./CredentialFields";
import { Greeting } from "./Greeting";
import { setUp } from "./queries";
import { useText } from "./text";
import { useLinkToken } from "./useLinkToken";

export function SetupForm() {
  const text = useText();
  const token = useLinkToken();
  const { values, bind } = useFields({ username: "", password: "", repeated: "" });
  const setup = useMutation({ mutationFn: setUp, gcTime: 0 });
  if (!token) return <Greeting title={text.welcome} hint={text.needsLink} />;
  return (
    <Form
      onSubmit={() => setup.mutate({ token, username: values.username.trim(), password: values.password })}
    >
      <Greeting title={text.welcome} hint={text.setupHint} />
      <NewUsername autoFocus autoComplete="username" {...bind("username")} />
      <NewPassword {...bind("password")} />
      <RepeatPassword password={values.password} {...bind("repeated")} />
      <ErrorNotice error={setup.error} />
      <Button type="submit" variant="primary" busy={setup.isPending}>
        {text.createAccount}
      </Button>
    </Form>
  );
}
