import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { useNavigate } from "react-router";
import { endSession } from "@/api/session";
import { Button } from "@/components/Button";
import { SelectField } from "@/components/Field";
import { Page, Section } from "@/components/Page";
import { useUser } from "@/features/auth/useUser";
import { useErrorToast } from "@/features/feedback/useErrorToast";
import { type Language, languages, setLanguage, useLanguage } from "@/i18n/language";
import { PasswordForm } from "./PasswordForm";
import { useText } from "./text";
import { setTheme, type Theme, useTheme } from "./theme";

export function AccountPage() {
  const text = useText();
  const navigate = useNavigate();
  const signOut = useMutation({
    mutationFn: endSession,
    onSuccess: () => navigate("/login"),
    onError: useErrorToast(),
  });
  return (
    <Page
      title={text.account}
      description={text.signedInAs(useUser().username)}
      action={
        <Button icon={LogOut} busy={signOut.isPending} onClick={() => signOut.mutate()}>
          {text.signOut}
        </Button>
      }
    >
      <Section title={text.appearance} description={text.appearanceHint}>
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField
            label={text.language}
            value={useLanguage()}
            onChange={({ target }) => setLanguage(target.value as Language)}
          >
            <Options names={languages} />
          </SelectField>
          <SelectField
            label={text.theme}
            value={useTheme()}
            onChange={({ target }) => setTheme(target.value as Theme)}
          >
            <Options names={text.themes} />
          </SelectField>
        </div>
      </Section>
      <Section title={text.password} description={text.passwordHint}>
        <PasswordForm />
      </Section>
    </Page>
  );
}

function Options({ names }: { names: Record<string, string> }) {
  return Object.entries(names).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}
