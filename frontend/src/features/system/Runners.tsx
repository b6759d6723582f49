import type { System } from "@/api/types";
import { Badge } from "@/components/Badge";
import { Callout } from "@/components/Callout";
import { Section } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { useFormat } from "@/i18n/format";
import { Load } from "./Load";
import { useText } from "./text";

export function Runners({ runners, version }: Pick<System, "runners" | "version">) {
  const text = useText();
  const { time } = useFormat();
  return (
    <Section title={text.runners} description={text.runnersHint}>
      <div className="grid grid-cols-1 gap-3">
        {!runners.some((runner) => runner.alive) && (
          <Callout tone="danger" title={text.noRunner} detail={text.noRunnerHint} />
        )}
        {runners.length > 0 && (
          <Rows label={text.runners}>
            {runners.map((runner) => (
              <Row
                key={runner.id}
                title={runner.host || runner.id}
                badges={
                  <>
                    <Badge accent={runner.alive}>{runner.alive ? text.alive : text.silent}</Badge>
                    {runner.version !== version && <Badge>{text.otherVersion}</Badge>}
                  </>
                }
                facts={[runner.version, text.since(time(runner.startedAt))]}
              >
                <Load label={text.runs} used={runner.runs} most={runner.maxRuns} />
              </Row>
            ))}
          </Rows>
        )}
      </div>
    </Section>
  );
}
