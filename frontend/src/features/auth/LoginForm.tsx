import { useMutation } from "@tanstack/react-query";
import type { User } from "@/api/types";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFields } from "@/hooks/useFields";
import { signIn } from "./queries";
import { useText } from "./text";

interface Props {
  expired?: User;
  /** Single sign-on is offered above it. */
  secondary: boolean;
}

export function LoginForm({ expired, secondary }: Props) {
  const text = useText();
  const { values, bind } = useFields({ username: expired?.username ?? "", password: "" });
  const login = useMutation({ mutationFn: signIn, gcTime: 0 });
  return (
    <Form onSubmit={() => login.mutate({ ...values, username: values.username.trim() })}>
      <TextField
        label={text.username}
        required
        autoFocus={!secondary}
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
      <Button type="submit" variant={secondary ? "secondary" : "primary"} busy={login.isPending}>
        {text.signIn}
      </Button>
    </Form>
  );
}
