package account

import (
	"time"

	"github.com/golang-jwt/jwt/v5"

	"warren/pkg/fault"
)

// How long tokens last. A login ends when it has not been refreshed for RefreshLifetime.
const (
	AccessLifetime  = 15 * time.Minute
	RefreshLifetime = 30 * 24 * time.Hour
)

// The audiences keep one kind of token from being used as the other.
const (
	accessAudience  = "access"
	refreshAudience = "refresh"
)

var errSignedOut = fault.New(fault.Unauthenticated, "unauthenticated", "the token is missing, invalid or expired; sign in again")

type claims struct {
	jwt.RegisteredClaims
	Login    string `json:"sid"`
	Rotation int64  `json:"rot,omitempty"`
}

type signer struct {
	key []byte
	now func() time.Time
}

func (s signer) sign(audience string, lifetime time.Duration, userID, loginID string, rotation int64) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{Login: loginID, Rotation: rotation, RegisteredClaims: jwt.RegisteredClaims{
		Subject: userID, Audience: jwt.ClaimStrings{audience}, ExpiresAt: jwt.NewNumericDate(s.now().Add(lifetime)),
	}}).SignedString(s.key)
}

func (s signer) verify(audience, token string) (claims, error) {
	var signed claims
	_, err := jwt.ParseWithClaims(token, &signed, func(*jwt.Token) (any, error) { return s.key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithAudience(audience),
		jwt.WithExpirationRequired(), jwt.WithTimeFunc(s.now))
	if err != nil {
		return claims{}, errSignedOut
	}
	return signed, nil
}
