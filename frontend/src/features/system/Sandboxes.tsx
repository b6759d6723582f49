import { useQuery } from "@tanstack/react-query";
import type { SandboxServiceStatus } from "@/api/types";
import { Badge } from "@/components/Badge";
import { EmptyNote } from "@/components/Empty";
import { Section } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { Loaded } from "@/features/requests/Loaded";
import { Load } from "./Load";
import { sandboxServicesQuery } from "./queries";
import { useText } from "./text";

export function Sandboxes() {
  const text = useText();
  const { data, error, refetch } = useQuery(sandboxServicesQuery);
  return (
    <Section title={text.sandboxes} description={text.sandboxesHint}>
      <Loaded query={{ data: error ? undefined : data, error, refetch }}>
        {({ services }) =>
          services.length === 0 ? (
            <EmptyNote>{text.noSandboxService}</EmptyNote>
          ) : (
            <Rows label={text.sandboxes}>
              {services.map((service) => (
                <Service key={service.address} service={service} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}

function Service({ service }: { service: SandboxServiceStatus }) {
  const text = useText();
  const state = service.ready ? text.ready : service.reachable ? text.notReady : text.unreachable;
  return (
    <Row
      title={service.address === "embedded" ? text.embedded : service.address}
      badges={<Badge accent={service.ready}>{state}</Badge>}
      facts={[service.driver, service.reason, service.fix && text.fix(service.fix)]}
    >
      {service.ready && <Load label={text.sandboxes} used={service.sandboxes} most={service.maxSandboxes} />}
    </Row>
  );
}
