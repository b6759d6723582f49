// Package proxy is a sandbox's only way out. It lets each command reach its own
// routes, and adds their credentials where the command can't see them.
package proxy

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/sandbox"
)

const (
	maxConnections = 128
	maxHeaderSize  = 64 << 10
	patience       = time.Minute
)

// unheard is for net/http's complaints, which are about what commands send.
var unheard = log.New(io.Discard, "", 0)

// Config is the same for every sandbox.
type Config struct {
	Authority *Authority
	// Trust is for the servers that the proxy itself speaks TLS to.
	Trust *tls.Config
	// Upstream is the operator's proxy, as in [http.Transport]. It may be nil.
	Upstream func(*http.Request) (*url.URL, error)
}

// Proxy serves one sandbox.
type Proxy struct {
	config Config
	// passes holds each *Pass by its token.
	passes sync.Map
}

// New returns a proxy that lets nothing through yet.
func New(config Config) *Proxy {
	return &Proxy{config: config}
}

// Serve returns when the listener is closed.
func (p *Proxy) Serve(listener net.Listener) {
	server := newServer(http.HandlerFunc(p.serve))
	defer server.Close()
	_ = server.Serve(netutil.LimitListener(listener, maxConnections))
}

func newServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ReadHeaderTimeout: patience, IdleTimeout: patience, MaxHeaderBytes: maxHeaderSize, ErrorLog: unheard}
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	_, token, _ := (&http.Request{Header: http.Header{"Authorization": r.Header["Proxy-Authorization"]}}).BasicAuth()
	found, _ := p.passes.Load(token)
	pass, known := found.(*Pass)
	if !known {
		w.Header().Set("Proxy-Authenticate", `Basic realm="Warren"`)
		http.Error(w, "Warren's proxy needs the password in HTTPS_PROXY.", http.StatusProxyAuthRequired)
		return
	}
	scheme := r.URL.Scheme
	if r.Method == http.MethodConnect {
		scheme = "https"
	}
	origin, err := sandbox.ParseOrigin(scheme + "://" + r.URL.Host)
	if err != nil {
		http.Error(w, "Warren's proxy carries only HTTP and HTTPS.", http.StatusBadRequest)
		return
	}
	route, allowed := pass.route(origin)
	visit := visit{Config: p.config, pass: pass, origin: origin, route: route}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(visit.valid(), cancel)()
	r = r.WithContext(ctx)

	switch {
	case !allowed:
		visit.fail(w, fault.New(fault.Forbidden, "no_route", "it is not among the hosts that this command was given"))
	case r.Method != http.MethodConnect:
		visit.forward(w, r)
	case route.Value == "":
		visit.tunnel(w, r)
	default:
		visit.intercept(w, r)
	}
}

// visit is a command's business with one origin.
type visit struct {
	Config
	pass   *Pass
	origin sandbox.Origin
	route  sandbox.Route
}

// valid ends when the visit's connections must.
func (v visit) valid() context.Context {
	if v.route.Setup {
		return v.pass.setup
	}
	return v.pass.valid
}

func (v visit) guard() egress.Guard {
	// A route's name is an admin's choice, so it needs no further leave to be looked up by the operator's proxy.
	return egress.Guard{Proxy: v.Upstream, ProxyResolves: true, Allows: func(_ context.Context, _ string, address netip.AddrPort) bool {
		// Link-local addresses are where clouds keep their machines' credentials.
		return v.route.Private && !address.Addr().IsLinkLocalUnicast()
	}}
}

func (v visit) fail(w http.ResponseWriter, err error) {
	status := http.StatusBadGateway
	if fault.Is(err, fault.Forbidden) {
		status = http.StatusForbidden
		v.pass.noteRefusal(v.origin)
	}
	http.Error(w, fmt.Sprintf("Warren's proxy did not reach %s: %v", v.origin, err), status)
}
