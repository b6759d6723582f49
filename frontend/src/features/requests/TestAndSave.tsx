import { PlugZap } from "lucide-react";
import { Button } from "@/components/Button";
import { useCommonText } from "@/i18n/common";

interface Props {
  testLabel: string;
  testing: boolean;
  saving: boolean;
  onTest: () => void;
}

/** The last row of a form for a connection. A test needs the same fields as saving does. */
export function TestAndSave({ testLabel, testing, saving, onTest }: Props) {
  return (
    <div className="flex flex-wrap gap-2 in-[[role=dialog]]:justify-end">
      <Button
        icon={PlugZap}
        busy={testing}
        onClick={({ currentTarget }) => {
          if (currentTarget.form?.reportValidity()) onTest();
        }}
      >
        {testLabel}
      </Button>
      <Button type="submit" variant="primary" busy={saving}>
        {useCommonText().save}
      </Button>
    </div>
  );
}
