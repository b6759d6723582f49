import { queryOptions } from "@tanstack/react-query";
import { api, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";

const refetchInterval = 5000;

export const systemQuery = queryOptions({
  queryKey: ["system"],
  queryFn: () => received(api.GET("/api/v1/system")),
  refetchInterval,
});

/** Apart from the rest, which is needed most when no runner answers. */
export const sandboxServicesQuery = queryOptions({
  queryKey: ["sandboxServices"],
  queryFn: () => received(api.GET("/api/v1/system/sandboxes")),
  refetchInterval,
});

export async function retryJob(jobId: string) {
  await api.POST("/api/v1/system/failed-jobs/{jobId}/retry", { params: { path: { jobId } } });
  await invalidate(systemQuery.queryKey);
}
