import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { CopyButton } from "@/components/CopyButton";
import { EmptyNote } from "@/components/Empty";
import { Page } from "@/components/Page";
import { SearchField } from "@/components/SearchField";
import { Loaded } from "@/features/requests/Loaded";
import { type Description, groupsOf } from "./description";
import { OperationRow } from "./OperationRow";
import { Prose } from "./Prose";
import { descriptionQuery } from "./queries";
import { useText } from "./text";

export function ReferencePage() {
  const text = useText();
  const [query, setQuery] = useState("");
  const description = useQuery(descriptionQuery);
  const baseUrl = `${location.origin}/v1`;
  return (
    <Page
      title={text.reference}
      description={text.hint}
      action={
        <div className="flex gap-4">
          <Link to="/account/tokens" className="link">
            {text.tokens}
          </Link>
          <a href="/api/openapi.yaml" download="warren-openapi.yaml" className="link">
            {text.download}
          </a>
        </div>
      }
    >
      <div className="flex flex-wrap items-center gap-x-3 card px-4 py-2">
        <span className="text-muted">{text.openAi}</span>
        <code className="flex-1 font-mono">{baseUrl}</code>
        <CopyButton value={baseUrl} />
      </div>
      <SearchField label={text.search} onSearch={setQuery} />
      <Loaded query={description}>{(loaded) => <Groups description={loaded} query={query} />}</Loaded>
    </Page>
  );
}

function Groups({ description, query }: { description: Description; query: string }) {
  const text = useText();
  const groups = groupsOf(description, query);
  if (groups.length === 0) return <EmptyNote>{text.noMatch}</EmptyNote>;
  return groups.map((group) => (
    <section key={group.title} aria-label={group.title}>
      <h2 className="text-base font-semibold">{group.title}</h2>
      <p className="mt-1 text-muted">
        <Prose>{group.description}</Prose>
      </p>
      <ul className="mt-3 divide-y divide-line card">
        {group.operations.map((operation) => (
          <OperationRow key={operation.operationId} operation={operation} description={description} />
        ))}
      </ul>
    </section>
  ));
}
