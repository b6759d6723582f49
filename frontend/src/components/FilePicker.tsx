import type { LucideIcon } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "./Button";

interface Props {
  icon: LucideIcon;
  label: string;
  busy?: boolean;
  onFiles: (files: File[]) => void;
}

export function FilePicker({ onFiles, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would fire no event.
          target.value = "";
        }}
      />
    </>
  );
}
