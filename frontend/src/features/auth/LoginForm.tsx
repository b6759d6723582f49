import { useMutation } from "@tanstack/react-query";
import type { User } from "@/api/types";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/feedback/ErrorNotice";
import { useFields } from "@/hooks/useFields";
import { Greeting } from "./Greeting";
import { signIn } from "./queries";
import { useText } from "./text";

export function LoginForm({ expired }: { expired?: User }) {
  const text = useText();
  const { values, bind } = useFields({ username: expired?.username ?? "", password: "" });
  const login = useMutation({ mutationFn: signIn, gcTime: 0 });
  return (
    <Form onSubmit={() => login.mutate({ ...values, username: values.username.trim() })}>
      <Greeting title={text.welcomeBack} hint={expired ? text.expired : text.signInHint} />
      <TextField
        label={text.username}
        required
        autoFocus
        autoComplete="username"
        autoCapitalize="none"
        {...bind("username")}
      />
      <TextField
        label={text.password}
        required
        type="password"
        autoComplete="current-password"
        {...bind("password")}
      />
      <ErrorNotice error={login.error} />
      <Button type="submit" variant="primary" busy={login.isPending}>
        {text.signIn}
      </Button>
    </Form>
  );
}
