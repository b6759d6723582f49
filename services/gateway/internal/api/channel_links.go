package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/channel"
)

type channelLinkService struct {
	warrenv1.UnimplementedChannelLinkServiceServer
	*Backend
}

func (s channelLinkService) ListChannelLinks(ctx context.Context, request *warrenv1.ListChannelLinksRequest) (*warrenv1.ListChannelLinksResponse, error) {
	list := func(after string, most int) ([]channel.Link, error) {
		return s.Channels.Links(ctx, after, most)
	}
	found, next, err := paginate(request, list, func(last, _ channel.Link) string { return last.ChannelID })
	return &warrenv1.ListChannelLinksResponse{Links: convert(found, channelLinkMessage), NextPageToken: next}, err
}

func (s channelLinkService) CreateLinkCode(ctx context.Context, request *warrenv1.CreateLinkCodeRequest) (*warrenv1.LinkCode, error) {
	code, err := s.Channels.NewCode(ctx, s.Access, request.GetChannelId(), channel.Wish{OwnWorkspace: request.GetOwnWorkspace(), SenderName: request.GetSenderName()})
	return &warrenv1.LinkCode{Code: code.Code, Message: code.Message}, err
}

func (s channelLinkService) DeleteChannelLink(ctx context.Context, request *warrenv1.DeleteChannelLinkRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.Leaving.Finish(ctx, s.Channels.Unlink(ctx, request.GetChannelId()))
}

func channelLinkMessage(from channel.Link) *warrenv1.ChannelLink {
	return &warrenv1.ChannelLink{
		ChannelId: from.ChannelID, ChannelName: from.ChannelName, Kind: from.Kind, AgentName: from.AgentName,
		KeeperName: from.KeeperName, OwnWorkspace: from.OwnWorkspace, SenderId: from.Sender.ID, SenderName: from.Sender.Name, Public: from.Public,
	}
}
