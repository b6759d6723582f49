import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import type { Schemas } from "@/api/types";
import { testModel } from "./queries";

type Request = Schemas["TestModelRequest"];

const target = ({ config, apiKey }: Request = {}) =>
  JSON.stringify([config?.provider, config?.model, config?.baseUrl, apiKey]);

/** A test can take minutes. Its result counts only while the form still names what was tested. */
export function useConnectionTest(request: Request, onContextWindow: (tokens: number) => void) {
  const { mutate, variables, data, error, isPending } = useMutation({ mutationFn: testModel, gcTime: 0 });
  const isCurrent = target(variables) === target(request);

  const report = useEffectEvent((tokens: number) => {
    if (isCurrent) onContextWindow(tokens);
  });
  useEffect(() => {
    if (data?.contextWindow) report(data.contextWindow);
  }, [data]);

  return { start: () => mutate(request), isCurrent, isPending, data, error };
}
