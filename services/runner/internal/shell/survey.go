package shell

import (
	"context"
	"slices"
	"sync"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/sandbox"
)

// surveyTimeout is longer than a service that is starting takes to say so.
const surveyTimeout = 5 * time.Second

// Replica is one sandbox service. Its status is empty unless it is reachable.
type Replica struct {
	Address   string
	Reachable bool
	sandbox.Status
}

// Survey asks every service how it is, at once.
func (p *Pool) Survey(ctx context.Context, _ access.Admin) ([]Replica, error) {
	if p.services == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, surveyTimeout)
	defer cancel()
	addresses, err := p.services.Addresses(ctx)
	if err != nil {
		return nil, fault.Outage("the list of sandbox services", err)
	}
	slices.Sort(addresses)
	replicas := make([]Replica, len(addresses))
	var asking sync.WaitGroup
	for i, address := range addresses {
		asking.Go(func() {
			client, err := p.client(address)
			if err == nil {
				replicas[i].Status, err = client.Status(ctx)
			}
			replicas[i].Address, replicas[i].Reachable = address, err == nil
		})
	}
	asking.Wait()
	return replicas, nil
}
