import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  open: boolean;
  onToggle: (open: boolean) => void;
  className?: string;
  children: ReactNode;
}

/** The button that shows and hides what follows it. */
export function Disclosure({ open, onToggle, className = "", children }: Props) {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => onToggle(!open)}
      className={`flex items-center overflow-hidden gap-2 rounded-lg text-left ${className}`}
    >
      <ChevronRight className={`text-muted transition-transform ${open ? "rotate-90" : ""}`} />
      {children}
    </button>
  );
}
