import { useQuery } from "@tanstack/react-query";
import { Button } from "@/components/Button";
import { Callout } from "@/components/Callout";
import { CopyButton } from "@/components/CopyButton";
import { Loaded } from "@/features/requests/Loaded";
import { lookUp } from "@/i18n/translations";
import { toolsQuery } from "./queries";
import { useText } from "./text";

const drivers = { docker: "Docker", kubernetes: "Kubernetes" };

export function SandboxStatus() {
  const text = useText();
  const tools = useQuery(toolsQuery);
  return (
    <Loaded query={tools}>
      {({ sandbox: { ready, starting, driver, reason, fix } }) =>
        ready ? (
          <Callout
            tone="success"
            title={text.ready}
            detail={text.driver(lookUp(drivers, driver) ?? driver)}
          />
        ) : (
          <div className="grid grid-cols-1 gap-3">
            {starting ? (
              <Callout tone="info" title={text.starting} detail={text.startingHint} />
            ) : (
              <Callout tone="warning" title={text.notReady} detail={reason} />
            )}
            {fix && (
              <figure className="grid grid-cols-1 gap-1.5">
                <figcaption className="font-medium">{text.fix}</figcaption>
                <div className="flex items-center gap-2 rounded-xl border bg-sunken py-1.5 pr-1.5 pl-3.5">
                  <code className="min-w-0 flex-1 text-xs leading-5 wrap-anywhere">{fix}</code>
                  <CopyButton value={fix} />
                </div>
              </figure>
            )}
            <Button
              className="justify-self-start"
              busy={tools.isFetching}
              onClick={() => void tools.refetch()}
            >
              {text.checkAgain}
            </Button>
          </div>
        )
      }
    </Loaded>
  );
}
