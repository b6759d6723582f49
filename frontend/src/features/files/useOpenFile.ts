import { useSearchParams } from "react-router";

/** The open file is part of the address, so links, reloads and the back button all work on it. */
export function useOpenFile() {
  const [search, setSearch] = useSearchParams();
  return {
    path: search.get("file") ?? "",
    open: (file: string) => setSearch({ file }),
    close: () => setSearch({ tab: "files" }),
  };
}
