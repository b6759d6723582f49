package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
)

type channelService struct {
	warrenv1.UnimplementedChannelServiceServer
	*Backend
}

func (channelService) ListChannelKinds(context.Context, *warrenv1.ListChannelKindsRequest) (*warrenv1.ListChannelKindsResponse, error) {
	return &warrenv1.ListChannelKindsResponse{Kinds: convert(channel.Kinds, func(kind adapter.Kind) *warrenv1.ChannelKind {
		return &warrenv1.ChannelKind{Name: kind.Name, Members: kind.Members, Fields: convert(kind.Fields, func(field adapter.Field) *warrenv1.ChannelField {
			return &warrenv1.ChannelField{
				Name: field.Name, Secret: field.Secret, Required: field.Required, Multiline: field.Multiline, Choices: field.Choices,
				DefaultValue: field.Default, WhenField: field.When.Field, WhenValue: field.When.Value, Generated: field.Generate != nil,
			}
		})}
	})}, nil
}

func (s channelService) CreateChannel(ctx context.Context, request *warrenv1.CreateChannelRequest) (*warrenv1.SavedChannel, error) {
	agent, err := s.keeper(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	saved, err := s.Channels.Create(ctx, agent, request.GetKind(), channelConfig(request.GetConfig()))
	if err != nil {
		return nil, err
	}
	return s.savedMessage(saved), s.Agents.EnsurePublished(ctx, agent)
}

func (s channelService) ListChannels(ctx context.Context, request *warrenv1.ListChannelsRequest) (*warrenv1.ListChannelsResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Own)
	if err != nil {
		return nil, err
	}
	channels, err := s.Channels.List(ctx, agent)
	return &warrenv1.ListChannelsResponse{Channels: convert(channels, s.channelMessage)}, err
}

func (s channelService) UpdateChannel(ctx context.Context, request *warrenv1.UpdateChannelRequest) (*warrenv1.SavedChannel, error) {
	agent, err := s.keeper(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	saved, err := s.Channels.Update(ctx, agent, request.GetChannelId(), channelConfig(request.GetConfig()), request.GetRenewSecrets())
	return s.savedMessage(saved), s.Leaving.Finish(ctx, err)
}

func (s channelService) TestChannel(ctx context.Context, request *warrenv1.TestChannelRequest) (*emptypb.Empty, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Own)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Channels.Test(ctx, agent, request.GetChannelId())
}

func (s channelService) DeleteChannel(ctx context.Context, request *warrenv1.DeleteChannelRequest) (*emptypb.Empty, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Own)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Leaving.Finish(ctx, s.Channels.Delete(ctx, agent, request.GetChannelId()))
}

// keeper refuses an API token, since a channel would outlast one that had leaked.
func (s channelService) keeper(ctx context.Context, agentID string) (access.Agent, error) {
	if _, err := access.InPerson(ctx); err != nil {
		return access.Agent{}, err
	}
	return s.Access.Agent(ctx, agentID, access.Own)
}

func channelConfig(from *warrenv1.ChannelConfig) channel.Config {
	return channel.Config{Name: from.GetName(), Settings: from.GetSettings(), Guests: from.GetGuests(), Bots: from.GetBots(), Addresses: from.GetAddresses()}
}

func (s channelService) hookURL(channelID string, socket bool) string {
	if socket {
		return ""
	}
	return s.PublicURL.JoinPath("hooks", channelID).String()
}

func (s channelService) savedMessage(from channel.Saved) *warrenv1.SavedChannel {
	return &warrenv1.SavedChannel{Id: from.ID, Url: s.hookURL(from.ID, from.Socket), Secrets: from.Generated}
}

func (s channelService) channelMessage(from channel.Channel) *warrenv1.Channel {
	status := from.Status
	return &warrenv1.Channel{
		Id: from.ID, Kind: from.Kind, Url: s.hookURL(from.ID, status.Socket),
		Config: &warrenv1.ChannelConfig{Name: from.Name, Settings: from.Settings, Guests: from.Guests, Bots: from.Bots, Addresses: from.Addresses},
		Status: &warrenv1.ChannelStatus{
			State: status.State, ReceivedAt: timestamp(status.Received), DeliveredAt: timestamp(status.Delivered), FailedAt: timestamp(status.Failed),
			Problem: status.Problem, Waiting: int32(status.Waiting), Undelivered: int32(status.Undelivered), Test: status.Test, TestProblem: status.TestProblem,
			ConnectedAt: timestamp(status.Connected), ConnectionProblem: status.ConnectionProblem,
		},
	}
}
