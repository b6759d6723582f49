import { useQuery } from "@tanstack/react-query";
import { Pencil, Plug, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/Badge";
import { Button } from "@/components/Button";
import { EmptyNote } from "@/components/Empty";
import { Menu } from "@/components/Menu";
import { Page, Section } from "@/components/Page";
import { Row, Rows } from "@/components/Row";
import { ChoiceForm } from "@/features/requests/ChoiceForm";
import { DeleteDialog } from "@/features/requests/DeleteDialog";
import { Loaded } from "@/features/requests/Loaded";
import { useCommonText } from "@/i18n/common";
import { ApproveDialog } from "./ApproveDialog";
import { useCatalogueText } from "./catalogueText";
import { type Approved, catalogueQuery, restrictServers, withdrawServer } from "./queries";

export function CataloguePage() {
  const text = useCatalogueText();
  const catalogue = useQuery(catalogueQuery);
  const [adding, setAdding] = useState(false);
  return (
    <Page title={text.title} description={text.hint}>
      <Loaded query={catalogue}>
        {({ servers, catalogueOnly }) => (
          <>
            <Section title={text.catalogue} description={text.catalogueHint}>
              <div className="grid grid-cols-1 gap-3">
                {servers.length === 0 ? (
                  <EmptyNote>{text.none}</EmptyNote>
                ) : (
                  <Rows label={text.catalogue}>
                    {servers.map((server) => (
                      <ApprovedRow key={server.id} server={server} />
                    ))}
                  </Rows>
                )}
                <Button icon={Plus} className="justify-self-start" onClick={() => setAdding(true)}>
                  {text.approve}
                </Button>
              </div>
            </Section>
            <Section title={text.others} description={text.othersHint}>
              <ChoiceForm
                label={text.mayUse}
                options={text.choices}
                stored={catalogueOnly ? "only" : "any"}
                action={(choice) => restrictServers(choice === "only")}
              />
            </Section>
          </>
        )}
      </Loaded>
      {adding && <ApproveDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function ApprovedRow({ server }: { server: Approved }) {
  const text = useCatalogueText();
  const common = useCommonText();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <Row
      icon={<Plug className="text-muted" />}
      title={server.name}
      badges={server.trusted && <Badge accent>{text.trusted}</Badge>}
      facts={[server.description, server.address]}
    >
      <Menu
        subject={server.name}
        items={[
          { label: common.edit, icon: Pencil, onSelect: () => setDialog("edit") },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDialog("delete") },
        ]}
      />
      {dialog === "edit" && <ApproveDialog stored={server} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          name={server.name}
          description={text.deleteHint}
          action={() => withdrawServer(server.id)}
          onClose={close}
        />
      )}
    </Row>
  );
}
