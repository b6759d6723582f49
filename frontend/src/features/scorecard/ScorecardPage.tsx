import { useInfiniteQuery } from "@tanstack/react-query";
import { Gauge } from "lucide-react";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Rows } from "@/components/Row";
import { ShowMore } from "@/components/ShowMore";
import { NeedsLevel } from "@/features/agents/NeedsLevel";
import { useAgent } from "@/features/agents/useAgent";
import { AttachedList } from "@/features/feedback/AttachedList";
import { Loaded } from "@/features/requests/Loaded";
import { useFormat } from "@/i18n/format";
import { type Score, totalOf } from "./compare";
import { scorecardQuery } from "./queries";
import { TallyRow } from "./TallyRow";
import { useText } from "./text";
import { Verdict } from "./Verdict";

export function ScorecardPage() {
  return (
    <NeedsLevel least="edit">
      <Scorecard />
    </NeedsLevel>
  );
}

function Scorecard() {
  const text = useText();
  const query = useInfiniteQuery(scorecardQuery(useAgent().id));
  return (
    <Page title={text.title} description={text.hint}>
      <Loaded query={query}>
        {({ scores, draft, currency }) => (
          <>
            <Latest scores={scores} currency={currency} />
            <AttachedList />
            <section aria-label={text.versions} className="grid grid-cols-1 gap-3">
              <h2 className="text-base font-semibold">{text.versions}</h2>
              {scores.length > 0 && <Versions scores={scores} currency={currency} />}
              <ShowMore query={query} />
              {draft && (
                <Rows label={text.draft}>
                  <TallyRow title={text.draft} about={text.draftHint} counts={draft} currency={currency} />
                </Rows>
              )}
            </section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

interface Props {
  scores: Score[];
  currency: string;
}

function Latest({ scores: [latest, ...earlier], currency }: Props) {
  const text = useText();
  if (!latest) return <Empty icon={Gauge} title={text.none} hint={text.noneHint} />;
  // A version that was replaced before anyone used it has nothing to tell.
  const before = earlier.find(({ counts }) => totalOf(counts.runs) > 0);
  return <Verdict latest={latest} before={before} currency={currency} />;
}

function Versions({ scores, currency }: Props) {
  const text = useText();
  const format = useFormat();
  return (
    <Rows label={text.versions}>
      {scores.map(({ version: { number, createdAt, restores, note }, counts, checks }, index) => (
        <TallyRow
          key={number}
          title={text.version(number)}
          about={[createdAt && format.date(createdAt), restores > 0 ? text.restores(restores) : note]
            .filter(Boolean)
            .join(" · ")}
          current={index === 0}
          counts={counts}
          checks={checks}
          currency={currency}
        />
      ))}
    </Rows>
  );
}
