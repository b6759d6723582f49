import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "@/api/http";
import { Button } from "@/components/Button";
import { DialogActions } from "@/components/Dialog";
import { TextField } from "@/components/Field";
import { Form } from "@/components/Form";
import { Row, Rows } from "@/components/Row";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { EncodingField } from "@/features/transfer/EncodingField";
import type { Upload } from "@/features/transfer/upload";
import { UploadPicker } from "@/features/transfer/UploadPicker";
import { useFields } from "@/hooks/useFields";
import { fetchSkill, type Found, uploadSkill } from "./queries";
import { useText } from "./text";

interface Props {
  onFound: (packageId: string) => void;
}

export function FromGit({ onFound }: Props) {
  const text = useText();
  const { values, bind } = useFields({ url: "", ref: "", folder: "" });
  const find = (folder: string) => fetchSkill({ ...values, folder: folder || values.folder });
  return (
    <Finder find={find} onFound={onFound}>
      <TextField label={text.url} hint={text.urlHint} type="url" required {...bind("url")} />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label={text.ref} hint={text.refHint} {...bind("ref")} />
        <TextField label={text.folder} hint={text.folderHint} {...bind("folder")} />
      </div>
    </Finder>
  );
}

export function FromZip({ onFound }: Props) {
  const [upload, setUpload] = useState<Upload>();
  // It is asked for only once the server has found the names ambiguous.
  const [encoding, setEncoding] = useState<string>();
  async function find({ zip }: Upload, folder: string) {
    try {
      return await uploadSkill(await zip(), folder, encoding ?? "");
    } catch (error) {
      if (error instanceof ApiError && error.reason === "ambiguous_names") setEncoding(encoding ?? "");
      throw error;
    }
  }
  return (
    <Finder find={upload && ((folder) => find(upload, folder))} onFound={onFound}>
      <UploadPicker value={upload} onChange={setUpload} />
      {encoding !== undefined && (
        <EncodingField value={encoding} onChange={({ target }) => setEncoding(target.value)} />
      )}
    </Finder>
  );
}

interface FinderProps extends Props {
  /** Undefined while there is nowhere to look. */
  find?: (folder: string) => Promise<Found>;
  children: ReactNode;
}

/** Looks for a skill, and asks which if there are several. */
function Finder({ find, onFound, children }: FinderProps) {
  const text = useText();
  const [folders, setFolders] = useState<string[]>([]);
  const search = useMutation({
    mutationFn: async (folder: string) => find?.(folder),
    onSuccess(found, folder) {
      if (!folder) setFolders(found?.folders ?? []);
      if (found?.packageId) onFound(found.packageId);
    },
  });
  const busyWith = (folder: string) => search.isPending && search.variables === folder;
  return (
    <Form onSubmit={() => search.mutate("")}>
      {children}
      {folders.length > 0 && (
        <Rows label={text.found}>
          {folders.map((folder) => (
            <Row key={folder} title={folder}>
              <Button
                small
                aria-label={text.readOne(folder)}
                busy={busyWith(folder)}
                onClick={() => search.mutate(folder)}
              >
                {text.read}
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <ErrorNotice error={search.error} />
      <DialogActions>
        <Button type="submit" variant="primary" disabled={!find} busy={busyWith("")}>
          {text.find}
        </Button>
      </DialogActions>
    </Form>
  );
}
