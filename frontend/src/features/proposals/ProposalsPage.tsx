import { useInfiniteQuery } from "@tanstack/react-query";
import { Gift } from "lucide-react";
import { Link } from "react-router";
import { Empty } from "@/components/Empty";
import { Page } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { StateFilter, useStateFilter } from "@/components/StateFilter";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { LoadedList } from "@/features/requests/LoadedList";
import { useFormat } from "@/i18n/format";
import { proposalsQuery } from "./queries";
import { StateBadge } from "./StateBadge";
import { useText } from "./text";

export function ProposalsPage() {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const edits = hasLevel(agent, "edit");
  const state = useStateFilter();
  const query = useInfiniteQuery(proposalsQuery(agent.id, state));
  return (
    <Page
      title={text.title}
      description={edits ? text.editorHint : text.authorHint}
      action={<StateFilter states={text.states} />}
    >
      <LoadedList
        query={query}
        empty={<Empty icon={Gift} title={text.none} hint={edits ? undefined : text.howTo} />}
      >
        {(proposals) => (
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
        )}
      </LoadedList>
    </Page>
  );
}
