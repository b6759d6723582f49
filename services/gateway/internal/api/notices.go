package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/notice"
)

type noticeService struct {
	warrenv1.UnimplementedNoticeServiceServer
	*Backend
}

func (s noticeService) ListNotices(ctx context.Context, request *warrenv1.ListNoticesRequest) (*warrenv1.ListNoticesResponse, error) {
	list := func(before string, most int) ([]notice.Notice, error) {
		return s.Notices.List(ctx, before, most)
	}
	found, next, err := paginate(request, list, func(last, _ notice.Notice) string { return last.ID })
	return &warrenv1.ListNoticesResponse{Notices: convert(found, userNoticeMessage), NextPageToken: next}, err
}

func (s noticeService) SeeNotices(ctx context.Context, request *warrenv1.SeeNoticesRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.Notices.See(ctx, request.GetNoticeId())
}

func userNoticeMessage(from notice.Notice) *warrenv1.UserNotice {
	return &warrenv1.UserNotice{
		Id: from.ID, Kind: string(from.Kind), AgentId: from.AgentID, SubjectId: from.SubjectID, SubjectName: from.SubjectName,
		Detail: from.Detail, ConversationId: from.ConversationID, Seen: from.Seen, CreatedAt: timestamp(from.Created),
	}
}
