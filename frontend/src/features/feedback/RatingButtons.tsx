import { ThumbsDown, ThumbsUp } from "lucide-react";
import { IconButton } from "@/components/Button";
import { useText } from "./text";

const thumbs = [
  { rating: "up", icon: ThumbsUp, chosen: "aria-pressed:bg-accent-soft aria-pressed:text-accent" },
  { rating: "down", icon: ThumbsDown, chosen: "aria-pressed:bg-danger-soft aria-pressed:text-danger" },
] as const;

interface Props {
  value: string | undefined;
  onChoose: (rating: string) => void;
}

export function RatingButtons({ value, onChoose }: Props) {
  const text = useText();
  return (
    <div role="group" aria-label={text.rating} className="flex shrink-0 gap-0.5">
      {thumbs.map(({ rating, icon, chosen }) => (
        <IconButton
          key={rating}
          icon={icon}
          label={text.ratings[rating]}
          aria-pressed={rating === value}
          className={chosen}
          onClick={() => onChoose(rating)}
        />
      ))}
    </div>
  );
}
