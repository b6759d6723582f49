import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { useCommonText } from "@/i18n/common";
import { IconButton } from "./Button";

export function CopyButton({ value, className }: { value: string; className?: string }) {
  const text = useCommonText();
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? text.copied : text.copy}
      className={className}
      onClick={() => void copy(value).then(setCopied)}
      onBlur={() => setCopied(false)}
    />
  );
}
