import { createContext, use } from "react";
import type { User } from "@/api/types";

export const UserContext = createContext<User | undefined>(undefined);

export function useUser(): User {
  const user = use(UserContext);
  if (!user) throw new Error("useUser needs a SessionGate above it");
  return user;
}
