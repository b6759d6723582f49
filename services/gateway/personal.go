package gateway

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/blob"
	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/personal"
	"warren/pkg/profile"
	"warren/pkg/store"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/account"
	"warren/services/gateway/internal/agent"
	"warren/services/gateway/internal/api"
)

// Furnish gives an instance its person and its agent, which it creates on the first start.
func Furnish(ctx context.Context, instance *personal.Instance, st *store.Store, blobs blob.Store, profiles *profile.Catalog) error {
	userID, err := account.New(account.Config{Store: st, Now: time.Now}).EnsureSolo(ctx)
	if err != nil {
		return err
	}
	ctx = access.WithActor(ctx, access.Actor{ID: userID, Admin: true})
	checker, workspaces := access.NewChecker(st), workspace.NewOpener(st, blobs)
	proof, err := checker.Agent(ctx, instance.AgentID(), access.Edit)
	if fault.Is(err, fault.NotFound) {
		var created agent.Agent
		plan := agent.Plan{Name: agentName(instance.Folder()), Permissions: agent.Permissions{Mode: string(permission.Default)}}
		if created, err = agent.NewCatalog(st, workspaces, profiles).Create(ctx, plan); err == nil {
			proof, err = checker.Agent(ctx, created.ID, access.Edit)
		}
	}
	if err != nil {
		return err
	}
	return instance.Attach(ctx, st, workspaces.OpenForRun(proof, proof.Published()))
}

func agentName(folder string) string {
	const maxLength = 60
	name := strings.TrimSpace(fmt.Sprintf("%.*s", maxLength, strings.ToValidUTF8(filepath.Base(folder), "")))
	if fault.CheckLine("name", name, 1, maxLength) != nil {
		return "Agent"
	}
	return name
}

// turnsAway refuses what a page of another site can make a browser send: a request to a name that
// its owner has pointed at this machine, or one from its own origin, which another port is too.
func turnsAway(w http.ResponseWriter, r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	address, _ := netip.ParseAddr(host) // A name is no loopback address.
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	switch {
	case !address.IsLoopback() && !strings.EqualFold(host, "localhost"):
		api.WriteError(w, r, fault.New(fault.Forbidden, "wrong_host", "warren local answers only to localhost and loopback addresses"))
	case origin != "" && origin != "http://"+r.Host,
		strings.HasSuffix(site, "-site") && (r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Mode") != "navigate"):
		api.WriteError(w, r, fault.New(fault.Forbidden, "cross_origin", "warren local answers no other site"))
	default:
		return false
	}
	return true
}
