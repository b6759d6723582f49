package rpc

import (
	"context"
	"log/slog"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/secret"
)

const (
	tokenHeader  = "warren-token"
	tokenPurpose = "calls between services"
	// tokenLifetime is mostly room for clocks to differ.
	tokenLifetime = 5 * time.Minute
)

// claims name the actor as the subject, and the one method that may be called as the audience.
type claims struct {
	jwt.RegisteredClaims
	Admin bool `json:"admin,omitempty"`
}

// Sign makes every unary call on a connection carry the actor of its context.
func Sign(key secret.Key) grpc.DialOption {
	signer := secret.NewSigner(key, tokenPurpose)
	return grpc.WithChainUnaryInterceptor(func(
		ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		ctx, err := sign(ctx, signer, method)
		if err != nil {
			return err
		}
		ctx, span := traceCall(ctx, method)
		err = invoke(ctx, method, request, reply, conn, options...)
		endSpan(span, err)
		return Fault(err)
	})
}

// SignStreams is [Sign] for streams. Whoever receives from one passes its errors through [Fault].
func SignStreams(key secret.Key) grpc.DialOption {
	signer := secret.NewSigner(key, tokenPurpose)
	return grpc.WithChainStreamInterceptor(func(
		ctx context.Context, kind *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption,
	) (grpc.ClientStream, error) {
		ctx, err := sign(ctx, signer, method)
		if err != nil {
			return nil, err
		}
		ctx, span := traceCall(ctx, method)
		stream, err := open(ctx, kind, conn, method, append(options, grpc.OnFinish(func(err error) { endSpan(span, err) }))...)
		return stream, Fault(err)
	})
}

func sign(ctx context.Context, signer secret.Signer, method string) (context.Context, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	token, err := signer.Sign(claims{Admin: actor.Admin, RegisteredClaims: jwt.RegisteredClaims{
		Subject: actor.ID, Audience: jwt.ClaimStrings{method}, ExpiresAt: jwt.NewNumericDate(time.Now().Add(tokenLifetime)),
	}})
	return metadata.AppendToOutgoingContext(ctx, tokenHeader, token), err
}

// NewServer returns a server that refuses any call which was not signed with
// the same key, and answers errors by [Status].
func NewServer(key secret.Key, log *slog.Logger, options ...grpc.ServerOption) *grpc.Server {
	gate := gate{signer: secret.NewSigner(key, tokenPurpose), log: log}
	return grpc.NewServer(append(options, grpc.ChainUnaryInterceptor(gate.unary), grpc.ChainStreamInterceptor(gate.stream))...)
}

type gate struct {
	signer secret.Signer
	log    *slog.Logger
}

func (g gate) unary(ctx context.Context, request any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (reply any, _ error) {
	signed, err := g.authenticate(ctx, info.FullMethod)
	if err == nil {
		ctx = traceAnswer(signed, info.FullMethod)
		reply, err = next(ctx, request)
	}
	return reply, g.answer(ctx, info.FullMethod, err)
}

func (g gate) stream(server any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
	ctx := stream.Context()
	signed, err := g.authenticate(ctx, info.FullMethod)
	if err == nil {
		ctx = traceAnswer(signed, info.FullMethod)
		err = next(server, signedStream{stream, ctx})
	}
	// Whatever fails once the caller has gone, fails because of that.
	if err != nil && ctx.Err() != nil {
		err = context.Canceled
	}
	return g.answer(ctx, info.FullMethod, err)
}

type signedStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s signedStream) Context() context.Context { return s.ctx }

func (g gate) answer(ctx context.Context, method string, err error) error {
	if err != nil {
		answer, _ := Status(err)
		if answer.Code() == codes.Internal {
			g.log.ErrorContext(ctx, "call failed", "method", method, "error", err)
		}
		err = answer.Err()
	}
	endAnswer(ctx, method, err)
	return err
}

func (g gate) authenticate(ctx context.Context, method string) (context.Context, error) {
	if method == healthv1.Health_Check_FullMethodName {
		// A probe has no key, so nothing that it says is believed. It learns only that the server is up.
		return metadata.NewIncomingContext(ctx, nil), nil
	}
	var token string
	if values := metadata.ValueFromIncomingContext(ctx, tokenHeader); len(values) == 1 {
		token = values[0]
	}
	var signed claims
	if err := g.signer.Verify(token, method, &signed); err != nil {
		return nil, fault.New(fault.Unavailable, "service_token_refused",
			"one Warren service refused another (%v); they need the same --secret-key (for sandboxes, --sandbox-key) and clocks that agree", err)
	}
	return access.WithActor(ctx, access.Actor{ID: signed.Subject, Admin: signed.Admin}), nil
}
