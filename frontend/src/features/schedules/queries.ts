import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { refreshConversations } from "@/features/conversations/queries";
import type { Timing } from "./timing";

export type Schedule = Received<Schemas["Schedule"]>;
export type Config = Received<Schemas["ScheduleConfig"]>;

/** Schedules fire and pause on a runner, so an open page keeps asking. */
const refetchInterval = 5000;

export const schedulesQuery = (agentId: string) =>
  queryOptions({
    queryKey: ["schedules", "list", agentId],
    queryFn: async () =>
      (await received(api.GET("/api/v1/agents/{agentId}/schedules", { params: { path: { agentId } } })))
        .schedules,
    refetchInterval,
  });

const on = (scheduleId: string) => ({ params: { path: { scheduleId } } });

export const historyQuery = (scheduleId: string) =>
  queryOptions({
    queryKey: ["schedules", "history", scheduleId],
    queryFn: async () =>
      (await received(api.GET("/api/v1/schedules/{scheduleId}/history", on(scheduleId)))).firings,
    refetchInterval,
  });

export const chatsQuery = (agentId: string) =>
  queryOptions({
    queryKey: ["bound-chats", agentId],
    queryFn: async () =>
      (await received(api.GET("/api/v1/agents/{agentId}/bound-chats", { params: { path: { agentId } } })))
        .chats,
  });

export const timesQuery = (query: Timing & { timeZone: string }) =>
  queryOptions({
    queryKey: ["schedule-times", query],
    async queryFn() {
      const { nextTimes } = await received(api.GET("/api/v1/schedule-times", { params: { query } }));
      return { nextTimes, timeZone: query.timeZone };
    },
    enabled: Boolean(query.cron || query.at),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

async function change(request: Promise<unknown>) {
  await request;
  await invalidate(["schedules", "list"]);
}

export const createSchedule = (agentId: string, body: Config) =>
  change(api.POST("/api/v1/agents/{agentId}/schedules", { params: { path: { agentId } }, body }));

export const updateSchedule = (id: string, body: Config) =>
  change(api.PUT("/api/v1/schedules/{scheduleId}", { ...on(id), body }));

export const pauseSchedule = (id: string) => change(api.POST("/api/v1/schedules/{scheduleId}/pause", on(id)));

export const resumeSchedule = (id: string) =>
  change(api.POST("/api/v1/schedules/{scheduleId}/resume", on(id)));

export const deleteSchedule = (id: string) => change(api.DELETE("/api/v1/schedules/{scheduleId}", on(id)));

/** Returns the conversation that the run is in. */
export async function runSchedule(id: string) {
  const { runId } = await received(api.POST("/api/v1/schedules/{scheduleId}/run", on(id)));
  void refreshConversations();
  return (await received(api.GET("/api/v1/runs/{runId}", { params: { path: { runId } } }))).conversationId;
}
