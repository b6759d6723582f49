import { Link } from "react-router";
import { useUser } from "@/features/auth/useUser";
import { TokenList } from "@/features/tokens/TokenList";
import { useText } from "./text";

export function TokensTab() {
  const text = useText();
  return (
    <>
      <p className="text-muted">
        {text.tokensHint}{" "}
        <Link to="/reference" className="link">
          {text.reference}
        </Link>
      </p>
      <TokenList owner={useUser()} />
    </>
  );
}
