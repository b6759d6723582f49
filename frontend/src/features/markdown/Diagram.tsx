import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useSyncExternalStore } from "react";
import { useTheme } from "@/features/account/theme";
import { useText } from "./text";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function onSchemeChange(notify: () => void) {
  darkScheme.addEventListener("change", notify);
  return () => darkScheme.removeEventListener("change", notify);
}

/** `children` stand in until it is drawn, and if it can't be. */
export function Diagram({ source, children }: { source: string; children: ReactNode }) {
  const text = useText();
  const theme = useTheme();
  const systemDark = useSyncExternalStore(onSchemeChange, () => darkScheme.matches);
  const dark = theme === "system" ? systemDark : theme === "dark";
  const { data: picture, isError } = useQuery({
    queryKey: ["diagram", source, dark],
    queryFn: async () => (await import("./drawDiagram")).drawDiagram(source, dark),
    staleTime: "static",
    retry: false,
    retryOnMount: false,
  });
  if (!picture) {
    return (
      <>
        {children}
        {isError && <p className="border-t px-4 py-2 text-xs text-muted">{text.undrawn}</p>}
      </>
    );
  }
  return (
    <div tabIndex={0} className="overflow-x-auto rounded-b-xl bg-surface p-4">
      {/* On a phone a wide one scrolls, since shrunk to fit it could not be read. */}
      <img
        {...picture}
        alt={text.diagram}
        className="mx-auto"
        style={{ minWidth: Math.min(picture.width * 0.6, 640) }}
      />
    </div>
  );
}
