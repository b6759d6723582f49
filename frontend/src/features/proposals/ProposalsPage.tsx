import { useInfiniteQuery } from "@tanstack/react-query";
import { Gift } from "lucide-react";
import { Link, useSearchParams } from "react-router";
import { Empty } from "@/components/Empty";
import { SelectField } from "@/components/Field";
import { Options } from "@/components/Options";
import { Page } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { ShowMore } from "@/components/ShowMore";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { useFormat } from "@/i18n/format";
import { proposalsQuery } from "./queries";
import { StateBadge } from "./StateBadge";
import { useText } from "./text";

export function ProposalsPage() {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const edits = hasLevel(agent, "edit");
  const [search, setSearch] = useSearchParams();
  const state = search.get("state") ?? "";
  const query = useInfiniteQuery(proposalsQuery(agent.id, state));
  return (
    <Page
      title={text.title}
      description={edits ? text.editorHint : text.authorHint}
      action={
        <SelectField
          label={text.show}
          value={state}
          onChange={({ target }) => setSearch({ state: target.value })}
        >
          <Options names={{ "": text.all, ...text.states }} />
        </SelectField>
      }
    >
      <Loaded query={query}>
        {(proposals) =>
          proposals.length === 0 ? (
            <Empty icon={Gift} title={text.none} hint={edits ? undefined : text.howTo} />
          ) : (
            <Rows label={text.title}>
              {proposals.map((proposal) => (
                <Row
                  key={proposal.id}
                  title={
                    <Link to={proposal.id} className="link">
                      {proposal.title}
                    </Link>
                  }
                  badges={<StateBadge proposal={proposal} />}
                  facts={[proposal.authorName, format.time(proposal.createdAt)]}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ShowMore query={query} />
    </Page>
  );
}
