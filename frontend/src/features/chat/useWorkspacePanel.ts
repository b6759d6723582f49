import { useSearchParams } from "react-router";
import { create } from "zustand";
import { persist } from "zustand/middleware";

const usePreference = create(persist(() => ({ shown: true }), { name: "warren.workspace-panel" }));

export function useWorkspacePanel() {
  const [search, setSearch] = useSearchParams();
  const { shown } = usePreference();
  const asked = search.has("file") || search.has("tab");
  return {
    /** The address names a part of the workspace, so it shows on any screen. */
    asked,
    /** It shows where there is room beside the chat. */
    beside: asked || shown,
    /** It holds a file or diffs, which need more width than the tree. */
    reading: search.has("file") || search.get("tab") === "history",
    open: () => {
      usePreference.setState({ shown: true });
      setSearch({ tab: "files" });
    },
    close: () => {
      usePreference.setState({ shown: false });
      if (asked) setSearch({});
    },
  };
}
