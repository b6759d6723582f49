import { Gift } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/Button";
import { ProposeDialog } from "./ProposeDialog";
import { useText } from "./text";
import { useMayPropose } from "./useMayPropose";

/** For a personal file, or a personal skill's folder. */
export function ProposeButton({ path }: { path: string }) {
  const text = useText();
  const [open, setOpen] = useState(false);
  if (!useMayPropose(path)) return null;
  return (
    <>
      <Button small icon={Gift} onClick={() => setOpen(true)}>
        {text.propose}
      </Button>
      {open && <ProposeDialog path={path} onClose={() => setOpen(false)} />}
    </>
  );
}
