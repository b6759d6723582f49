import { infiniteQueryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Schemas } from "@/api/types";

export const usersQuery = infiniteQueryOptions({
  queryKey: ["users"],
  queryFn: ({ pageParam: pageToken }) =>
    received(api.GET("/api/v1/users", { params: { query: { pageToken } } })),
  ...paging,
  select: ({ pages }) => pages.flatMap((page) => page.users),
});

export async function createUser(body: Schemas["CreateUserRequest"]) {
  await api.POST("/api/v1/users", { body });
  await invalidate(usersQuery.queryKey);
}
