import { useQuery } from "@tanstack/react-query";
import { Page } from "@/components/Page";
import { Loaded } from "@/features/requests/Loaded";
import { InstallationForm } from "./InstallationForm";
import { settingsQuery } from "./queries";
import { useText } from "./text";

export function InstallationPage() {
  const text = useText();
  const settings = useQuery(settingsQuery);
  return (
    <Page title={text.installation} description={text.installationHint}>
      <Loaded query={settings}>{(stored) => <InstallationForm stored={stored} />}</Loaded>
    </Page>
  );
}
