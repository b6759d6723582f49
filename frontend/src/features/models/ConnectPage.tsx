import { Page } from "@/components/Page";
import { ModelForm } from "./ModelForm";
import { useText } from "./text";

/** An admin's first page, until there is a model. */
export function ConnectPage() {
  const text = useText();
  return (
    <Page title={text.connect} description={text.connectHint}>
      <div className="card p-6">
        <ModelForm />
      </div>
    </Page>
  );
}
