import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import type { Subject } from "@/api/types";
import { Button } from "@/components/Button";
import { Choices } from "@/components/Choices";
import { Form } from "@/components/Form";
import { useAccessText } from "@/features/agents/accessText";
import { grantLevels } from "@/features/agents/levels";
import { useAgent } from "@/features/agents/useAgent";
import { SubjectPicker } from "@/features/directory/SubjectPicker";
import { useSubjectName } from "@/features/directory/useSubjectName";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { grantsQuery, share } from "./queries";
import { useText } from "./text";

// Each share starts from the lowest level, so that nobody gets the last person's by oversight.
const blank: { subject?: Subject; level: string } = { level: "run" };

export function GrantForm() {
  const text = useText();
  const { levels } = useAccessText();
  const nameOf = useSubjectName();
  const agent = useAgent();
  const { data: grants = [] } = useQuery(grantsQuery(agent.id));
  const [choice, setChoice] = useState(blank);
  const { subject, level } = choice;
  const grant = useMutation({
    mutationFn: (to: Subject) => share(agent.id, to, level),
    onSuccess(_, to) {
      toast.success(text.shared(nameOf(to)));
      setChoice((current) => (current.subject === to ? blank : current));
    },
  });
  const { publishedVersion, unpublishedChanges } = agent;
  return (
    <Form onSubmit={() => subject && grant.mutate(subject)}>
      <SubjectPicker
        label={text.add}
        kinds={["user", "service", "group", "everyone"]}
        except={[agent.ownerId, ...grants.map((existing) => existing.subject.id)]}
        required
        value={subject}
        onChange={(chosen) => setChoice({ subject: chosen, level })}
      />
      <Choices
        label={text.level}
        options={Object.fromEntries(
          grantLevels.map((name) => [name, { label: levels[name], hint: text.hints[name] }]),
        )}
        value={level}
        onChange={(chosen) => setChoice({ subject, level: chosen })}
      />
      <ErrorNotice error={grant.error} />
      <div className="flex items-center gap-4">
        <p className="flex-1 text-[0.8125rem] font-medium">
          {publishedVersion === 0 ? text.firstShare : unpublishedChanges && text.behind(publishedVersion)}
        </p>
        <Button type="submit" variant="primary" busy={grant.isPending}>
          {text.share}
        </Button>
      </div>
    </Form>
  );
}
