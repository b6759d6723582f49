import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Page, Section } from "@/components/Page";
import { ActionDialog } from "@/features/requests/ActionDialog";
import { Loaded } from "@/features/requests/Loaded";
import { ProviderForm } from "./ProviderForm";
import { deleteWebSearch, webSearchQuery } from "./queries";
import { useText } from "./text";

export function WebSearchPage() {
  const text = useText();
  const chosen = useQuery(webSearchQuery);
  const [removing, setRemoving] = useState(false);
  return (
    <Page title={text.webSearch} description={text.webSearchHint}>
      <Loaded query={chosen}>
        {(stored) => (
          <>
            {stored.provider ? (
              <Callout tone="success" title={text.on} detail={text.sentTo(stored.url)}>
                <Button small onClick={() => setRemoving(true)}>
                  {text.turnOff}
                </Button>
              </Callout>
            ) : (
              <Callout tone="info" title={text.off} />
            )}
            <Section title={text.provider} description={text.providerHint}>
              <ProviderForm key={stored.provider + stored.url} stored={stored} />
            </Section>
          </>
        )}
      </Loaded>
      {removing && (
        <ActionDialog
          danger
          title={text.confirmOff}
          description={text.offHint}
          submitLabel={text.turnOff}
          action={deleteWebSearch}
          onClose={() => setRemoving(false)}
        />
      )}
    </Page>
  );
}
