import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { Button } from "@/components/Button";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { NewPassword, RepeatPassword } from "@/features/auth/CredentialFields";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFields } from "@/hooks/useFields";
import { changePassword } from "./queries";
import { useText } from "./text";

const blank = { currentPassword: "", newPassword: "", repeated: "" };

export function PasswordForm() {
  const text = useText();
  const { values, bind, set } = useFields(blank);
  const change = useMutation({
    mutationFn: () =>
      changePassword({ currentPassword: values.currentPassword, newPassword: values.newPassword }),
    onSuccess() {
      set(blank);
      toast.success(text.passwordChanged);
    },
  });
  return (
    <Form onSubmit={change.mutate}>
      <TextField
        label={text.currentPassword}
        required
        type="password"
        autoComplete="current-password"
        {...bind("currentPassword")}
      />
      <NewPassword label={text.newPassword} {...bind("newPassword")} />
      <RepeatPassword password={values.newPassword} {...bind("repeated")} />
      <ErrorNotice error={change.error} />
      <Button type="submit" variant="primary" className="justify-self-start" busy={change.isPending}>
        {text.changePassword}
      </Button>
    </Form>
  );
}
