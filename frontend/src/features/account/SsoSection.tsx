import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Section } from "@/components/Page";
import { setupQuery } from "@/features/auth/queries";
import { linkSso } from "@/features/auth/sso";
import { useUser } from "@/features/auth/useUser";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useText } from "./text";

export function SsoSection() {
  const text = useText();
  const { hasSso, hasPassword } = useUser();
  const provider = useQuery(setupQuery).data?.ssoName;
  const link = useMutation({ mutationFn: linkSso });
  if (!provider) return null;
  return (
    <Section title={text.sso}>
      {hasSso ? (
        <Callout
          tone="success"
          title={text.linked(provider)}
          detail={hasPassword ? text.eitherWay : text.noPassword}
        />
      ) : (
        <div className="grid justify-items-start gap-3">
          <p className="text-muted">{text.linkHint(provider)}</p>
          <ErrorNotice error={link.error} />
          <Button icon={Link2} busy={link.isPending} onClick={() => link.mutate()}>
            {text.link(provider)}
          </Button>
        </div>
      )}
    </Section>
  );
}
