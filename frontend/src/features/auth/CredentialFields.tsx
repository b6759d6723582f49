import type { ComponentProps } from "react";
import { TextField } from "@/components/Field";
import { useText } from "./text";

type Input = ComponentProps<"input">;

export function NewUsername(input: Input) {
  const text = useText();
  return (
    <TextField label={text.username} hint={text.usernameHint} required autoCapitalize="none" {...input} />
  );
}

export function NewPassword({ label, ...input }: Input & { label?: string }) {
  const text = useText();
  return (
    <TextField
      label={label ?? text.password}
      hint={text.passwordHint}
      required
      minLength={8}
      type="password"
      autoComplete="new-password"
      {...input}
    />
  );
}

/** Holds the form back until it matches `password`. A typing slip would otherwise lock its owner out. */
export function RepeatPassword({ password, ...input }: Input & { password: string }) {
  const text = useText();
  return (
    <TextField
      ref={(field) => field?.setCustomValidity(input.value === password ? "" : text.mismatch)}
      label={text.repeatPassword}
      required
      type="password"
      autoComplete="new-password"
      {...input}
    />
  );
}
