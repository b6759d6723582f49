import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { Outlet, useMatch, useNavigate } from "react-router";
import { endSession, usePersonal } from "@/api/session";
import { Button } from "@/components/Button";
import { Page } from "@/components/Page";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { useUser } from "@/features/auth/useUser";
import { useErrorToast } from "@/features/requests/useErrorToast";
import { useText } from "./text";

export function AccountPage() {
  const text = useText();
  const { username, displayName } = useUser();
  const navigate = useNavigate();
  const tab = useMatch("/account/:tab")?.params.tab ?? "profile";
  const personal = usePersonal();
  const tabs = Object.entries(text.tabs).filter(([name]) => !personal || !["chats", "data"].includes(name));
  const signOut = useMutation({
    mutationFn: endSession,
    onSuccess: () => navigate("/login"),
    onError: useErrorToast(),
  });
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
      <Tabs
        value={tab}
        onValueChange={(next) => void navigate(next === "profile" ? "/account" : `/account/${next}`)}
      >
        <div className="mb-6 flex overflow-x-auto whitespace-nowrap">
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
