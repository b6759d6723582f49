import { createBrowserRouter } from "react-router";
import { Loading } from "@/components/Loading";
import { SessionGate } from "@/features/auth/SessionGate";
import { Crashed, NotFound } from "./DeadEnds";
import { openPages, pages } from "./routes";
import { Shell } from "./Shell";

const withinShell = { ErrorBoundary: Crashed, children: [...pages, { path: "*", Component: NotFound }] };

export const router = createBrowserRouter([
  {
    HydrateFallback: Loading,
    ErrorBoundary: Crashed,
    children: [
      ...openPages,
      { Component: SessionGate, children: [{ Component: Shell, children: [withinShell] }] },
    ],
  },
]);
