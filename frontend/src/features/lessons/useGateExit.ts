import { useEffect, useRef } from "react";
import { refreshLessons } from "./queries";

/** Refreshes the files and the notices when a lesson leaves the gate, which no event tells of. */
export function useGateExit(agentId: string, atGate: boolean) {
  const was = useRef(atGate);
  useEffect(() => {
    if (was.current && !atGate) void refreshLessons(agentId);
    was.current = atGate;
  }, [agentId, atGate]);
}
