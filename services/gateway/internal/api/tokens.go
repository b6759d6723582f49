package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/gateway/internal/account"
)

type tokenService struct {
	warrenv1.UnimplementedTokenServiceServer
	*Backend
}

func (s tokenService) CreateToken(ctx context.Context, request *warrenv1.CreateTokenRequest) (*warrenv1.CreateTokenResponse, error) {
	token, value, err := s.Accounts.CreateToken(ctx, orMe(ctx, request.GetUserId()), request.GetName(), account.Scope(request.GetScope()), int(request.GetDays()))
	return &warrenv1.CreateTokenResponse{Token: tokenMessage(token), Value: value}, err
}

func (s tokenService) ListTokens(ctx context.Context, request *warrenv1.ListTokensRequest) (*warrenv1.ListTokensResponse, error) {
	tokens, err := s.Accounts.Tokens(ctx, orMe(ctx, request.GetUserId()))
	listed := convert(tokens, tokenMessage)
	for _, token := range listed {
		token.Current = token.GetId() == access.Anyone(ctx).TokenID
	}
	return &warrenv1.ListTokensResponse{Tokens: listed}, err
}

func (s tokenService) RevokeToken(ctx context.Context, request *warrenv1.RevokeTokenRequest) (*emptypb.Empty, error) {
	return &emptypb.Empty{}, s.Accounts.RevokeToken(ctx, orMe(ctx, request.GetUserId()), request.GetTokenId())
}

func tokenMessage(from account.Token) *warrenv1.Token {
	return &warrenv1.Token{
		Id: from.ID, Name: from.Name, Scope: string(from.Scope),
		CreatedAt: timestamp(from.Created), ExpiresAt: timestamp(from.Expires), LastUsedAt: timestamp(from.Used),
	}
}
