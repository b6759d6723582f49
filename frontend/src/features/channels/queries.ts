import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, paging, received } from "@/api/client";
import { invalidate } from "@/api/queryClient";
import type { Received, Schemas } from "@/api/types";
import { refreshAgent } from "@/features/agents/queries";

export type Channel = Received<Schemas["Channel"]>;
export type ChannelKind = Received<Schemas["ChannelKind"]>;
export type ChannelLink = Received<Schemas["ChannelLink"]>;
export type SavedChannel = Received<Schemas["SavedChannel"]>;
type Config = Schemas["ChannelConfig"];

/** A status changes in a connector, and a link in a chat, so an open page keeps asking. */
export const refetchInterval = 2000;

export const kindsQuery = queryOptions({
  queryKey: ["channel-kinds"],
  queryFn: async () => (await received(api.GET("/api/v1/channel-kinds"))).kinds,
  staleTime: Infinity,
});

export const channelsQuery = (agentId: string) =>
  queryOptions({
    queryKey: ["channels", agentId],
    queryFn: async () =>
      (await received(api.GET("/api/v1/agents/{agentId}/channels", { params: { path: { agentId } } })))
        .channels,
    refetchInterval,
  });

export async function createChannel(agentId: string, kind: string, config: Config) {
  const saved = await received(
    api.POST("/api/v1/agents/{agentId}/channels", { params: { path: { agentId } }, body: { kind, config } }),
  );
  // The first channel publishes the agent.
  await Promise.all([invalidate(channelsQuery(agentId).queryKey), refreshAgent(agentId)]);
  return saved;
}

export async function updateChannel(
  agentId: string,
  channelId: string,
  config: Config,
  renewSecrets: boolean,
) {
  const saved = await received(
    api.PUT("/api/v1/agents/{agentId}/channels/{channelId}", {
      params: { path: { agentId, channelId } },
      body: { config, renewSecrets },
    }),
  );
  await invalidate(channelsQuery(agentId).queryKey);
  return saved;
}

export async function testChannel(agentId: string, channelId: string) {
  await api.POST("/api/v1/agents/{agentId}/channels/{channelId}/test", {
    params: { path: { agentId, channelId } },
  });
  await invalidate(channelsQuery(agentId).queryKey);
}

export async function deleteChannel(agentId: string, channelId: string) {
  await api.DELETE("/api/v1/agents/{agentId}/channels/{channelId}", {
    params: { path: { agentId, channelId } },
  });
  await invalidate(channelsQuery(agentId).queryKey);
}

export const linksQuery = infiniteQueryOptions({
  queryKey: ["channel-links"],
  queryFn: ({ pageParam: pageToken }) =>
    received(api.GET("/api/v1/me/channels", { params: { query: { pageToken } } })),
  ...paging,
  select: ({ pages }) => pages.flatMap((page) => page.links),
});

/** Returns the message to send. */
export async function createLinkCode(channelId: string, body: { ownWorkspace: boolean; senderName: string }) {
  return (
    await received(
      api.POST("/api/v1/me/channels/{channelId}/code", { params: { path: { channelId } }, body }),
    )
  ).message;
}

export async function unlink(channelId: string) {
  await api.DELETE("/api/v1/me/channels/{channelId}/link", { params: { path: { channelId } } });
  await invalidate(linksQuery.queryKey);
}
