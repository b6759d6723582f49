import { useQuery } from "@tanstack/react-query";
import { Plug } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Row, Rows } from "@/components/Row";
import { Loaded } from "@/features/requests/Loaded";
import { useFormat } from "@/i18n/format";
import { DisconnectDialog } from "./DisconnectDialog";
import { connectionsQuery } from "./queries";
import { useText } from "./text";

/** Every server that may act as the user, whether or not they still have an agent that uses it. */
export function MyConnections() {
  const text = useText();
  const format = useFormat();
  const query = useQuery(connectionsQuery);
  const [leaving, setLeaving] = useState<{ id: string; name: string }>();
  return (
    <Loaded query={query}>
      {(connections) =>
        connections.length > 0 && (
          <>
            <h2 className="text-base font-semibold">{text.connections}</h2>
            <Rows label={text.connections}>
              {connections.map(({ id, name, host, createdAt }) => (
                <Row
                  key={id}
                  icon={<Plug className="text-muted" />}
                  title={name}
                  facts={[host, format.date(createdAt)]}
                >
                  <Button small onClick={() => setLeaving({ id, name })}>
                    {text.disconnect}
                  </Button>
                </Row>
              ))}
            </Rows>
            {leaving && <DisconnectDialog {...leaving} onClose={() => setLeaving(undefined)} />}
          </>
        )
      }
    </Loaded>
  );
}
