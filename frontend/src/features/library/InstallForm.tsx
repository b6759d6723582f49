import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { ApiError } from "@/api/http";
import { Button } from "@/components/Button";
import { DialogActions } from "@/components/Dialog";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { ConsentHint } from "@/features/transfer/ConsentHint";
import { PackageView } from "./PackageView";
import { installSkill } from "./queries";
import { useText } from "./text";

interface Props {
  /** Empty until one is chosen. */
  agentId: string;
  packageId: string;
  /** That of the skill to update. */
  folder?: string;
  onDone: () => void;
  children?: ReactNode;
}

/** Shows a package, and installs it. Edited files are replaced only after a refusal has named them. */
export function InstallForm({ agentId, packageId, folder, onDone, children }: Props) {
  const text = useText();
  const install = useMutation({
    mutationFn: (request: { agentId: string; packageId: string; overwrite: boolean }) =>
      installSkill(request.agentId, { packageId: request.packageId, folder, overwrite: request.overwrite }),
    onSuccess({ mount }) {
      toast.success(mount === "personal" ? text.installedPersonal : text.installedDraft);
      onDone();
    },
  });
  const current = install.variables?.agentId === agentId && install.variables.packageId === packageId;
  const error = current ? install.error : null;
  const overwrite = error instanceof ApiError && error.reason === "local_edits";
  return (
    <div className="grid grid-cols-1 gap-4">
      <PackageView key={packageId} packageId={packageId} />
      {children}
      <ConsentHint />
      <ErrorNotice error={error} />
      <DialogActions>
        <Button
          variant={overwrite ? "danger" : "primary"}
          disabled={!agentId}
          busy={install.isPending}
          onClick={() => install.mutate({ agentId, packageId, overwrite })}
        >
          {overwrite ? text.replace : folder ? text.update : text.install}
        </Button>
      </DialogActions>
    </div>
  );
}
