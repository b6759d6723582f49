package api

import (
	"context"
	"net/http"
	"time"

	"google.golang.org/protobuf/types/known/emptypb"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/fault"
	"warren/services/gateway/internal/account"
)

const (
	refreshCookie = "warren_refresh"
	deviceCookie  = "warren_device"
	attemptCookie = "warren_sso"
)

type authService struct {
	warrenv1.UnimplementedAuthServiceServer
	*Backend
}

func (s authService) GetSetup(ctx context.Context, _ *warrenv1.GetSetupRequest) (*warrenv1.GetSetupResponse, error) {
	required, err := s.Accounts.NeedsSetup(ctx)
	response := &warrenv1.GetSetupResponse{Required: required, SsoName: s.SSOName, Personal: s.Personal != nil}
	if s.PublicURLGiven {
		response.PublicUrl = s.PublicURL.String()
	}
	return response, err
}

func (s authService) Setup(ctx context.Context, request *warrenv1.SetupRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.Setup(ctx, request.GetToken(), request.GetUsername(), request.GetPassword())
	return s.signIn(ctx, credentials, err)
}

func (s authService) Login(ctx context.Context, request *warrenv1.LoginRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.Login(ctx, request.GetUsername(), request.GetPassword(), cookie(ctx, deviceCookie))
	return s.signIn(ctx, credentials, err)
}

func (s authService) InspectLink(ctx context.Context, request *warrenv1.InspectLinkRequest) (*warrenv1.InspectLinkResponse, error) {
	user, err := s.Accounts.InspectLink(ctx, request.GetToken())
	return &warrenv1.InspectLinkResponse{Username: user.Username, Invitation: user.Reset == nil}, err
}

func (s authService) RedeemLink(ctx context.Context, request *warrenv1.RedeemLinkRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.RedeemLink(ctx, request.GetToken(), request.GetPassword())
	return s.signIn(ctx, credentials, err)
}

func (s authService) StartSso(ctx context.Context, _ *warrenv1.StartSsoRequest) (*warrenv1.SsoRedirect, error) {
	return s.startSSO(ctx, "")
}

func (b *Backend) startSSO(ctx context.Context, linkLogin string) (*warrenv1.SsoRedirect, error) {
	url, attempt, err := b.Accounts.StartSSO(ctx, linkLogin)
	if err != nil {
		return nil, err
	}
	b.setCookie(ctx, attemptCookie, attempt, account.AttemptLifetime)
	return &warrenv1.SsoRedirect{Url: url}, nil
}

func (s authService) FinishSso(ctx context.Context, request *warrenv1.FinishSsoRequest) (*warrenv1.Credentials, error) {
	s.setCookie(ctx, attemptCookie, "", -time.Second)
	if request.GetError() != "" {
		return nil, fault.New(fault.Forbidden, "sso_refused", "the identity provider did not sign you in: %.40q", request.GetError())
	}
	credentials, err := s.Accounts.FinishSSO(ctx, cookie(ctx, attemptCookie), request.GetState(), request.GetCode())
	return s.signIn(ctx, credentials, err)
}

func (s authService) Refresh(ctx context.Context, _ *warrenv1.RefreshRequest) (*warrenv1.Credentials, error) {
	credentials, err := s.Accounts.Refresh(ctx, cookie(ctx, refreshCookie))
	return s.signIn(ctx, credentials, err)
}

func (s authService) Logout(ctx context.Context, _ *warrenv1.LogoutRequest) (*emptypb.Empty, error) {
	if err := s.Accounts.Logout(ctx, cookie(ctx, refreshCookie)); err != nil {
		return nil, err
	}
	s.setCookie(ctx, refreshCookie, "", -time.Second)
	return &emptypb.Empty{}, nil
}

func (s authService) signIn(ctx context.Context, credentials account.Credentials, err error) (*warrenv1.Credentials, error) {
	if err != nil {
		return nil, err
	}
	s.setCookie(ctx, refreshCookie, credentials.RefreshToken, account.RefreshLifetime)
	s.setCookie(ctx, deviceCookie, credentials.DeviceToken, account.DeviceLifetime)
	return &warrenv1.Credentials{
		AccessToken: credentials.AccessToken, ExpiresIn: int32(account.AccessLifetime.Seconds()), User: userMessage(credentials.User),
	}, nil
}

// setCookie removes the cookie if its lifetime is negative.
func (b *Backend) setCookie(ctx context.Context, name, value string, lifetime time.Duration) {
	current := exchangeOf(ctx)
	http.SetCookie(current.w, &http.Cookie{
		Name: name, Value: value, Path: authPrefix, MaxAge: int(lifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
		// A forged header can only make its sender's own cookie stricter.
		Secure: b.PublicURL.Scheme == "https" || current.r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

func cookie(ctx context.Context, name string) string {
	found, err := exchangeOf(ctx).r.Cookie(name)
	if err != nil {
		return ""
	}
	return found.Value
}
