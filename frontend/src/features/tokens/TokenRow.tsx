import { KeyRound } from "lucide-react";
import { useState } from "react";
import type { Token } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { Row } from "@/components/Row";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { useFormat } from "@/i18n/format";
import { lookUp } from "@/i18n/translations";
import { revokeToken } from "./queries";
import { useText } from "./text";

export function TokenRow({ userId, token }: { userId: string; token: Token }) {
  const text = useText();
  const format = useFormat();
  const [now] = useState(Date.now);
  const [revoking, setRevoking] = useState(false);
  const expiry = Date.parse(token.expiresAt) > now ? text.expires : text.expired;
  return (
    <Row
      icon={<KeyRound className="text-muted" />}
      title={token.name}
      badges={<Badge>{lookUp(text.scopes, token.scope)?.label ?? token.scope}</Badge>}
      facts={[
        expiry(format.date(token.expiresAt)),
        token.lastUsedAt ? text.lastUsed(format.date(token.lastUsedAt)) : text.neverUsed,
      ]}
    >
      <Button small aria-label={text.revokeNamed(token.name)} onClick={() => setRevoking(true)}>
        {text.revoke}
      </Button>
      {revoking && (
        <ActionDialog
          danger
          title={text.confirmRevoke(token.name)}
          description={text.revokeHint}
          submitLabel={text.revoke}
          action={() => revokeToken(userId, token.id)}
          onClose={() => setRevoking(false)}
        />
      )}
    </Row>
  );
}
