import { useQuery } from "@tanstack/react-query";
import { Badge } from "@/components/Badge";
import { EmptyNote } from "@/components/Empty";
import { Loaded } from "@/features/requests/Loaded";
import { toolsQuery } from "./queries";
import { useText } from "./text";

export function ImageList() {
  const text = useText();
  const tools = useQuery(toolsQuery);
  return (
    <Loaded query={tools}>
      {({ sandbox: { driver, images } }) =>
        images.length === 0 ? (
          <EmptyNote>{driver === "bubblewrap" ? text.imagesDontApply : text.noImages}</EmptyNote>
        ) : (
          <ul aria-label={text.images} className="grid grid-cols-1 gap-2">
            {images.map((image, index) => (
              <li key={image} className="flex items-center gap-2">
                <code className="min-w-0 text-xs wrap-anywhere">{image}</code>
                {index === 0 && <Badge>{text.byDefault}</Badge>}
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
