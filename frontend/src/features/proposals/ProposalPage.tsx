import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { Callout } from "@/components/Callout";
import { Page } from "@/components/Page";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { Loaded } from "@/features/requests/Loaded";
import { useFormat } from "@/i18n/format";
import { Comments } from "./Comments";
import { Decision } from "./Decision";
import { ProposalChecks } from "./ProposalChecks";
import { ProposedFile } from "./ProposedFile";
import { type Details, diffQuery, proposalQuery } from "./queries";
import { StateBadge } from "./StateBadge";
import { useText } from "./text";

export function ProposalPage() {
  const { proposalId = "" } = useParams();
  const query = useQuery(proposalQuery(useAgent().id, proposalId));
  return <Loaded query={query}>{(details) => <Shown details={details} />}</Loaded>;
}

function Shown({ details }: { details: Details }) {
  const text = useText();
  const format = useFormat();
  const edits = hasLevel(useAgent(), "edit");
  const { proposal } = details;
  const reviews = edits && proposal.state === "open";
  const diff = useQuery(diffQuery(proposal.id));
  return (
    <Page
      title={proposal.title}
      description={text.proposedBy(proposal.authorName, format.time(proposal.createdAt))}
      action={<StateBadge proposal={proposal} />}
    >
      <Outcome details={details} />
      {reviews && proposal.provenance === "untrusted" && <Callout tone="warning" title={text.untrusted} />}
      <Part title={reviews ? text.changes : edits ? text.files : text.sent}>
        {edits && details.edited && <p className="text-muted">{text.edited}</p>}
        {reviews && proposal.provenance === "" && <p className="text-muted">{text.unstated}</p>}
        <Loaded query={diff}>
          {({ files, seen }) => (
            <div className="overflow-hidden card *:first:border-t-0">
              {files.map((file) => (
                <ProposedFile key={file.path} proposal={proposal} file={file} seen={seen} />
              ))}
            </div>
          )}
        </Loaded>
      </Part>
      {(reviews || details.trialStatus) && (
        <Part title={text.checks}>
          <ProposalChecks details={details} reviews={reviews} />
        </Part>
      )}
      <Decision proposal={proposal} seen={diff.data?.seen ?? ""} />
      <Part title={text.comments}>
        <Comments details={details} />
      </Part>
    </Page>
  );
}

function Outcome({ details: { proposal, aside, keptPaths } }: { details: Details }) {
  const text = useText();
  if (!aside)
    return (
      proposal.state === "accepted" &&
      proposal.version === 0 && <Callout tone="success" title={text.inDraft} />
    );
  return (
    <Callout
      tone="success"
      title={text.aside}
      detail={[text.returns, ...keptPaths.map(text.kept)].join("\n")}
    />
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-3">
      <h2 className="text-base font-semibold">{title}</h2>
      {children}
    </section>
  );
}
