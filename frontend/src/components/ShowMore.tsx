import { useCommonText } from "@/i18n/common";
import { Button } from "./Button";

interface Props {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => Promise<unknown> };
}

export function ShowMore({ query }: Props) {
  const text = useCommonText();
  if (!query.hasNextPage) return null;
  return (
    <Button
      small
      variant="ghost"
      className="mt-1 w-full"
      busy={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
    >
      {text.showMore}
    </Button>
  );
}
