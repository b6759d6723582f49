package feishu

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
)

// usualPingInterval is in seconds.
const usualPingInterval = 120

type endpoint struct {
	URL          string
	ClientConfig struct{ PingInterval uint16 }
}

func (f *feishu) findEndpoint(ctx context.Context) (endpoint, error) {
	var found struct{ Data endpoint }
	err := f.login.Call(ctx, http.MethodPost, "callback/ws/endpoint", map[string]string{"AppID": f.appID, "AppSecret": f.appSecret}, &found)
	return found.Data, err
}

func (f *feishu) Listen(ctx context.Context, sink adapter.Sink) error {
	at, err := f.findEndpoint(ctx)
	if err != nil {
		return err
	}
	socket, err := f.login.Dial(ctx, at.URL)
	if err != nil {
		return err
	}
	var pinging sync.WaitGroup
	defer pinging.Wait()
	defer socket.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	pinging.Go(func() { at.ping(ctx, socket) })
	sink.Connected(ctx)

	var incomplete assembly
	for {
		raw, err := socket.Read(ctx)
		if err != nil {
			return err
		}
		received, ok := parseFrame(raw)
		if !ok || received.headers["type"] != "event" {
			continue
		}
		if payload, whole := incomplete.add(received); whole && sink.Store(ctx, eventsIn(payload)...) {
			if err := socket.WriteBinary(ctx, received.ack()); err != nil {
				return err
			}
		}
	}
}

// ping sends Feishu's own, without which it hangs up. If one can't be written, the reader finds out too.
func (e endpoint) ping(ctx context.Context, socket *wire.Socket) {
	var service uint64
	if at, err := url.Parse(e.URL); err == nil {
		service, _ = strconv.ParseUint(at.Query().Get("service_id"), 10, 32)
	}
	interval := time.Duration(cmp.Or(e.ClientConfig.PingInterval, usualPingInterval)) * time.Second
	for ticks := time.Tick(interval); socket.WriteBinary(ctx, pingFrame(service)) == nil; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
