import { ArrowRightLeft } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { CopyButton } from "@/components/CopyButton";
import { Dialog } from "@/components/Dialog";
import { TextField } from "@/components/Field";
import { TabList, TabPanel, Tabs } from "@/components/Tabs";
import { useAgent } from "@/features/agents/useAgent";
import { usePublicUrl } from "@/features/auth/usePublicUrl";
import { AccessList } from "./AccessList";
import { GrantForm } from "./GrantForm";
import { GrantList } from "./GrantList";
import { useText } from "./text";
import { TransferDialog } from "./TransferDialog";

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const text = useText();
  const agent = useAgent();
  const publicUrl = usePublicUrl();
  const [transferring, setTransferring] = useState(false);
  if (transferring) return <TransferDialog onClose={onClose} />;

  const link = `${publicUrl}/agents/${agent.id}`;
  return (
    <Dialog wide title={text.title(agent.name)} description={text.private} onClose={onClose}>
      <div className="grid grid-cols-1 gap-5">
        <GrantForm />
        <Tabs defaultValue="grants">
          <div className="mb-2.5 flex border-t pt-5">
            <TabList label={text.access} tabs={{ grants: text.grants, people: text.people }} />
          </div>
          <TabPanel value="grants">
            <GrantList />
          </TabPanel>
          <TabPanel value="people">
            <AccessList />
          </TabPanel>
        </Tabs>
        <div className="flex flex-wrap items-center gap-x-6 gap-y-3">
          <div className="grid flex-1 basis-64 grid-cols-[1fr_auto] items-center gap-1">
            <TextField label={text.link} hint={text.linkHint} readOnly value={link} />
            <CopyButton value={link} />
          </div>
          <Button variant="ghost" icon={ArrowRightLeft} onClick={() => setTransferring(true)}>
            {text.transfer}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
