package bus

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
)

// Check has one NATS server pass a message. Unlike [Connect], it fails if the server is down.
func Check(ctx context.Context, url string, trust *tls.Config) error {
	options := []nats.Option{nats.Name("warren"), nats.NoReconnect(), nats.PermissionErrOnSubscribe(true), nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})}
	if strings.HasPrefix(url, "tls://") {
		options = append(options, nats.Secure(trust.Clone()))
	}
	conn, err := nats.Connect(url, options...)
	if err != nil {
		return err
	}
	defer conn.Close()
	subscription, err := conn.SubscribeSync("warren.check." + rand.Text())
	if err == nil {
		err = conn.Publish(subscription.Subject, nil)
	}
	if err == nil {
		_, err = subscription.NextMsgWithContext(ctx)
	}
	if err != nil {
		return fmt.Errorf("pass a message: %w", err)
	}
	return nil
}
