import { Outlet } from "react-router";
import { useUser } from "@/features/auth/useUser";
import { NotFound } from "./DeadEnds";

export function AdminOnly() {
  return useUser().admin ? <Outlet /> : <NotFound />;
}
