import { LogOut } from "lucide-react";
import { Outlet, useMatch, useNavigate } from "react-router";
import { usePersonal } from "@/api/session";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { useUser } from "@/features/auth/useUser";
import { addressOf, useAccountTabs } from "./tabs";
import { useText } from "./text";
import { useSignOut } from "./useSignOut";

export function AccountPage() {
  const text = useText();
  const { username, displayName } = useUser();
  const navigate = useNavigate();
  const tab = useMatch("/account/:tab")?.params.tab ?? "profile";
  const personal = usePersonal();
  const tabs = useAccountTabs().map(({ name, label }) => [name, label] as const);
  const signOut = useSignOut();
  return (
    <Page
      title={text.account}
      description={text.signedInAs(displayName ? `${displayName} (${username})` : username)}
      action={
        !personal && (
          <Button icon={LogOut} busy={signOut.isPending} onClick={() => signOut.mutate()}>
            {text.signOut}
          </Button>
        )
      }
    >
      <Tabs value={tab} onValueChange={(next) => void navigate(addressOf(next))}>
        <div className="mb-6 flex">
          <TabList label={text.account} tabs={Object.fromEntries(tabs)} />
        </div>
        <TabPanel value={tab}>
          <div className="grid grid-cols-1 gap-6">
            <Outlet />
          </div>
        </TabPanel>
      </Tabs>
    </Page>
  );
}
