import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "@/components/Button";
import { TextArea } from "@/components/Field";
import { Form } from "@/components/Form";
import { Rows } from "@/components/Row";
import { hasLevel } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { useFormat } from "@/i18n/format";
import { comment, type Details } from "./queries";
import { useText } from "./text";

export function Comments({ details: { proposal, comments } }: { details: Details }) {
  const text = useText();
  const format = useFormat();
  const agent = useAgent();
  const [typed, setTyped] = useState("");
  const add = useMutation({ mutationFn: () => comment(proposal, typed), onSuccess: () => setTyped("") });
  return (
    <>
      {comments.length > 0 && (
        <Rows label={text.comments}>
          {comments.map((one) => (
            <li key={one.id} className="px-4 py-3 wrap-anywhere">
              <p className="text-[0.8125rem] text-muted">
                {one.authorName} · <time dateTime={one.createdAt}>{format.time(one.createdAt)}</time>
              </p>
              <p className="whitespace-pre-wrap">{one.text}</p>
            </li>
          ))}
        </Rows>
      )}
      {hasLevel(agent, "run") && (
        <Form onSubmit={add.mutate}>
          <TextArea
            label={text.addComment}
            hint={text.commentHint}
            rows={2}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <ErrorNotice error={add.error} />
          <div>
            <Button type="submit" disabled={typed.trim() === ""} busy={add.isPending}>
              {text.comment}
            </Button>
          </div>
        </Form>
      )}
    </>
  );
}
