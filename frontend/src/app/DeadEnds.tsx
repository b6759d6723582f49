import { Compass, Unplug } from "lucide-react";
import { Link } from "react-router";
import { usePersonal } from "@/api/session";
import { Button } from "@/components/Button";
import { Empty } from "@/components/Empty";
import { useText } from "./text";

export function NotFound() {
  const text = useText();
  const home = usePersonal() ? "/" : "/agents";
  return (
    <Empty icon={Compass} title={text.notFound} hint={text.notFoundHint}>
      <Link to={home} className="link">
        {text.home}
      </Link>
    </Empty>
  );
}

export function Crashed() {
  const text = useText();
  return (
    <Empty icon={Unplug} title={text.crashed} hint={text.crashedHint}>
      <Button onClick={() => location.reload()}>{text.reload}</Button>
    </Empty>
  );
}
