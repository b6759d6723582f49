package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/gateway/internal/account"
)

type userService struct {
	warrenv1.UnimplementedUserServiceServer
	*Backend
}

func (s userService) GetMe(ctx context.Context, _ *warrenv1.GetMeRequest) (*warrenv1.User, error) {
	user, err := s.Accounts.Me(ctx)
	return userMessage(user), err
}

func (s userService) ChangePassword(ctx context.Context, request *warrenv1.ChangePasswordRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.Accounts.ChangePassword(ctx, exchangeOf(ctx).identity.LoginID, request.GetCurrentPassword(), request.GetNewPassword())
}

func (s userService) CreateUser(ctx context.Context, request *warrenv1.CreateUserRequest) (*warrenv1.User, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	user, err := s.Accounts.Create(ctx, admin, request.GetUsername(), request.GetPassword(), request.GetAdmin())
	return userMessage(user), err
}

func (s userService) ListUsers(ctx context.Context, request *warrenv1.ListUsersRequest) (*warrenv1.ListUsersResponse, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	users, next, err := paginate(request,
		func(after string, most int) ([]account.User, error) { return s.Accounts.List(ctx, admin, after, most) },
		func(last, _ account.User) string { return last.Cursor })
	return &warrenv1.ListUsersResponse{Users: convert(users, userMessage), NextPageToken: next}, err
}

func userMessage(user account.User) *warrenv1.User {
	return &warrenv1.User{Id: user.ID, Username: user.Username, Admin: user.Admin, CreatedAt: timestamppb.New(user.Created)}
}
