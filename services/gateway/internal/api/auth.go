package api

import (
	"context"
	"net/http"

	"google.golang.org/protobuf/types/known/emptypb"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/gateway/internal/account"
)

const refreshCookie = "warren_refresh"

type authService struct {
	warrenv1.UnimplementedAuthServiceServer
	*Backend
}

func (s authService) GetSetup(ctx context.Context, _ *warrenv1.GetSetupRequest) (*warrenv1.GetSetupResponse, error) {
	required, err := s.Accounts.NeedsSetup(ctx)
	return &warrenv1.GetSetupResponse{Required: required}, err
}

func (s authService) Setup(ctx context.Context, request *warrenv1.SetupRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.Setup(ctx, request.GetToken(), request.GetUsername(), request.GetPassword())
	return s.signIn(ctx, credentials, err)
}

func (s authService) Login(ctx context.Context, request *warrenv1.LoginRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.Login(ctx, request.GetUsername(), request.GetPassword())
	return s.signIn(ctx, credentials, err)
}

func (s authService) Refresh(ctx context.Context, _ *warrenv1.RefreshRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.Refresh(ctx, refreshToken(ctx))
	return s.signIn(ctx, credentials, err)
}

func (s authService) Logout(ctx context.Context, _ *warrenv1.LogoutRequest) (*emptypb.Empty, error) {
	if err := s.Accounts.Logout(ctx, refreshToken(ctx)); err != nil {
		return nil, err
	}
	s.setCookie(ctx, "", -1)
	return &emptypb.Empty{}, nil
}

func (s authService) signIn(ctx context.Context, credentials account.Credentials, err error) (*warrenv1.Credentials, error) {
	if err != nil {
		return nil, err
	}
	s.setCookie(ctx, credentials.RefreshToken, int(account.RefreshLifetime.Seconds()))
	return &warrenv1.Credentials{
		AccessToken: credentials.AccessToken, ExpiresIn: int32(account.AccessLifetime.Seconds()), User: userMessage(credentials.User),
	}, nil
}

func (s authService) setCookie(ctx context.Context, value string, maxAge int) {
	current := exchangeOf(ctx)
	http.SetCookie(current.w, &http.Cookie{
		Name: refreshCookie, Value: value, Path: authPrefix, MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		// A forged header can only make its sender's own cookie stricter.
		Secure: s.PublicURL.Scheme == "https" || current.r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

func refreshToken(ctx context.Context) string {
	cookie, err := exchangeOf(ctx).r.Cookie(refreshCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}
