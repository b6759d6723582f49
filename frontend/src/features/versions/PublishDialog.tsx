import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { hasStatus } from "@/api/http";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { Dialog, DialogActions } from "@/components/Dialog";
import { TextArea } from "@/components/Field";
import { Form } from "@/components/Form";
import { ShowMore } from "@/components/ShowMore";
import { useAgent } from "@/features/agents/useAgent";
import { TrialPanel } from "@/features/checks/TrialPanel";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { Loaded } from "@/features/requests/Loaded";
import { FileChange } from "@/features/history/FileChanges";
import { PersonalFiles } from "./PersonalFiles";
import { draftQuery, publish, reloadDraft } from "./queries";
import { useText } from "./text";

export function PublishDialog({ onClose }: { onClose: () => void }) {
  const text = useText();
  const agent = useAgent();
  const draft = useInfiniteQuery(draftQuery(agent.id));
  const [note, setNote] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  const personalPaths = draft.data?.personalPaths.filter((path) => ticked.includes(path)) ?? [];
  const mutation = useMutation({
    mutationFn: () => publish(agent.id, { ...draft.data?.compared, note: note.trim(), personalPaths }),
    onSuccess({ number }) {
      toast.success(text.published(number));
      onClose();
    },
    onError(error) {
      if (hasStatus(error, 412)) void reloadDraft(agent.id);
    },
  });
  const outdated = hasStatus(mutation.error, 412);
  const ready =
    draft.data && (draft.data.files.length > 0 || personalPaths.length > 0 || agent.publishedVersion === 0);

  return (
    <Dialog wide title={text.publishTitle(agent.name)} description={text.publishHint} onClose={onClose}>
      <Form className="grid grid-cols-1 gap-4" onSubmit={() => ready && mutation.mutate()}>
        {outdated && <Callout tone="warning" title={text.draftChanged} detail={text.draftChangedHint} />}
        <Loaded query={draft}>
          {(shown) => (
            <>
              {shown.files.length === 0 ? (
                <Callout tone="info" title={text.noChanges} />
              ) : (
                <section
                  aria-label={text.changes}
                  tabIndex={0}
                  className="max-h-[45dvh] overflow-y-auto card *:first:border-t-0"
                >
                  {shown.files.map((file) => (
                    <FileChange key={file.path} file={file} />
                  ))}
                  <ShowMore query={draft} />
                </section>
              )}
              {shown.personalPaths.length > 0 && (
                <PersonalFiles paths={shown.personalPaths} ticked={personalPaths} onChange={setTicked} />
              )}
              {ready && (
                <TrialPanel
                  agentId={agent.id}
                  plan={{ againstPublished: true, revision: shown.compared.revision, personalPaths }}
                  labels={text.sides}
                />
              )}
            </>
          )}
        </Loaded>
        <TextArea
          label={text.note}
          hint={text.noteHint}
          rows={2}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <ErrorNotice error={!outdated && mutation.error} />
        <DialogActions>
          <Button type="submit" variant="primary" disabled={!ready} busy={mutation.isPending}>
            {text.publish}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
