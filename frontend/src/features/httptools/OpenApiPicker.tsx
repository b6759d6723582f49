import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { ErrorNotice } from "@/features/requests/ErrorNotice";
import { maxFileSize, type OpenApiReading, readOpenApi } from "./queries";
import { useText } from "./text";

interface Props {
  agentId: string;
  onRead: (reading: OpenApiReading) => void;
}

export function OpenApiPicker({ agentId, onRead }: Props) {
  const text = useText();
  const input = useRef<HTMLInputElement>(null);
  const [tooLarge, setTooLarge] = useState(false);
  const read = useMutation({ mutationFn: (file: File) => readOpenApi(agentId, file), onSuccess: onRead });
  return (
    <>
      <Button
        icon={FileUp}
        className="justify-self-start"
        busy={read.isPending}
        onClick={() => input.current?.click()}
      >
        {text.readFile}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (!file) return;
          setTooLarge(file.size > maxFileSize);
          if (file.size <= maxFileSize) read.mutate(file);
          // Otherwise choosing the same file again would fire no event.
          target.value = "";
        }}
      />
      {tooLarge ? (
        <Callout tone="danger" title={text.tooLarge(maxFileSize >> 20)} />
      ) : (
        <ErrorNotice error={read.error} />
      )}
    </>
  );
}
