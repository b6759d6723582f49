import { api } from "@/api/client";
import type { Schemas } from "@/api/types";

export async function changePassword(body: Schemas["ChangePasswordRequest"]) {
  await api.POST("/api/v1/me/password", { body });
}
