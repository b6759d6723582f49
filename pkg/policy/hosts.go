package policy

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxHosts lets the hosts be one page.
const maxHosts = 200

// Host is somewhere that an admin lets tools reach.
type Host struct {
	ID string
	// Host is an [egress.Pattern]. If Sandbox or Registry is set, it is one origin.
	Host string
	// Private means that its address may be private or local, and Sandbox that commands may reach it.
	Private, Sandbox bool
	// Registry means that programs may reach it while they start, to install themselves.
	Registry bool
}

// Hosts returns every host, by name.
func (s Store) Hosts(ctx context.Context) ([]Host, error) {
	setup, err := s.Store.Setup(ctx)
	if err != nil {
		return nil, err
	}
	return HostsIn(setup), nil
}

// HostsIn is [Store.Hosts] for a caller that has the setup.
func HostsIn(setup *store.Setup) []Host {
	hosts := make([]Host, len(setup.Hosts))
	for i, row := range setup.Hosts {
		hosts[i] = Host(row)
	}
	return hosts
}

// SaveHost adds a host, or changes the entry that it has.
func (s Store) SaveHost(ctx context.Context, _ access.Admin, host Host) (Host, error) {
	pattern, err := egress.ParsePattern(host.Host)
	switch host.ID, host.Host = id.New(), pattern.String(); {
	case err != nil:
	case host.Sandbox, host.Registry:
		host.Host, err = egress.Origin(host.Host)
	case !host.Private:
		err = fault.New(fault.Invalid, "invalid_field", "set private, sandbox or registry; web_fetch needs no entry for a public host")
	}
	if err != nil {
		return Host{}, err
	}
	err = s.Store.Administer(ctx, func(tx *db.Queries) error {
		row, err := tx.SaveEgressHost(ctx, db.SaveEgressHostParams(host))
		if err != nil {
			return fmt.Errorf("save a host: %w", err)
		}
		if all, err := tx.EgressHosts(ctx); err != nil || len(all) > maxHosts {
			return cmp.Or(err, fault.New(fault.Conflict, "too_many_hosts", "there can be at most %d hosts", maxHosts))
		}
		host = Host(row)
		return audit.Record(ctx, tx, audit.Act{Action: "egress.save", TargetID: host.ID, TargetName: host.Host, Details: audit.Details{
			"private": strconv.FormatBool(host.Private), "sandbox": strconv.FormatBool(host.Sandbox), "registry": strconv.FormatBool(host.Registry),
		}})
	})
	return host, err
}

// DeleteHost removes a host.
func (s Store) DeleteHost(ctx context.Context, _ access.Admin, hostID string) error {
	return s.Store.Administer(ctx, func(tx *db.Queries) error {
		host, err := store.Find(ctx, "host", hostID, tx.DeleteEgressHost)
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "egress.delete", TargetID: hostID, TargetName: host})
	})
}

// Private returns the patterns of the hosts whose addresses may be private.
func Private(hosts []Host) (patterns egress.Patterns) {
	for _, host := range hosts {
		if pattern, err := egress.ParsePattern(host.Host); host.Private && err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
