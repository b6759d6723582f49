import { useQuery } from "@tanstack/react-query";
import { Page, Section } from "@/components/Page";
import { ChoiceForm } from "@/features/requests/ChoiceForm";
import { Loaded } from "@/features/requests/Loaded";
import { settingsQuery, updateSettings } from "@/features/installation/queries";
import { HostList } from "./HostList";
import { ImageList } from "./ImageList";
import { MirrorsForm } from "./MirrorsForm";
import { SandboxStatus } from "./SandboxStatus";
import { useText } from "./text";

export function SandboxPage() {
  const text = useText();
  const settings = useQuery(settingsQuery);
  return (
    <Page title={text.sandbox} description={text.sandboxHint}>
      <Section title={text.status} description={text.statusHint}>
        <SandboxStatus />
      </Section>
      <Section title={text.hosts} description={text.hostsHint}>
        <HostList />
      </Section>
      <Section title={text.mirrors} description={text.mirrorsHint}>
        <Loaded query={settings}>{(stored) => <MirrorsForm stored={stored} />}</Loaded>
      </Section>
      <Section title={text.images} description={text.imagesHint}>
        <ImageList />
      </Section>
      <Section title={text.sharing} description={text.sharingHint}>
        <Loaded query={settings}>
          {(stored) => (
            <ChoiceForm
              label={text.scope}
              options={text.scopes}
              stored={stored.sandboxScope}
              action={(sandboxScope) => updateSettings({ sandboxScope })}
            />
          )}
        </Loaded>
      </Section>
    </Page>
  );
}
