package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/procfs"
)

// cpu is user and system time, by who spent it.
type cpu struct {
	own, postgres, bus, objectStore time.Duration
}

// total leaves the object store aside: it is usually rented, by the request.
func (c cpu) total() time.Duration { return c.own + c.postgres + c.bus }

// cpuPer returns what the installation spends during work, for each of its n units.
func (in *installation) cpuPer(n int, work func() error) (cpu, error) {
	before, err := in.cpuSoFar()
	if err != nil {
		return cpu{}, err
	}
	if err := work(); err != nil {
		return cpu{}, err
	}
	after, err := in.cpuSoFar()
	units := time.Duration(n)
	return cpu{
		own: (after.own - before.own) / units, postgres: (after.postgres - before.postgres) / units,
		bus: (after.bus - before.bus) / units, objectStore: (after.objectStore - before.objectStore) / units,
	}, err
}

func (in *installation) cpuSoFar() (cpu, error) {
	var postgresPIDs []int
	if in.subject.usesPostgres {
		postgresPIDs = []int{in.postgresPID}
	}
	own, err1 := cpuTime(in.own.pids()...)
	postgres, err2 := cpuTime(postgresPIDs...)
	bus, err3 := cpuTime(in.bus.pids()...)
	objectStore, err4 := cpuTime(in.objectStore.pids()...)
	return cpu{own: own, postgres: postgres, bus: bus, objectStore: objectStore}, errors.Join(err1, err2, err3, err4)
}

// tick is the unit of the times in /proc.
const tick = 10 * time.Millisecond

// cpuTime sums these processes and all their descendants, living or not: pools
// close connections, and each was a process of PostgreSQL's.
func cpuTime(pids ...int) (total time.Duration, err error) {
	family, err := settledFamily(pids)
	for _, p := range family {
		total += tick * (time.Duration(p.UTime+p.STime) + time.Duration(p.CUTime+p.CSTime))
	}
	return total, err
}

// residentMemory sums these processes and their descendants, in bytes.
func residentMemory(pids ...int) (total int, err error) {
	family, err := settledFamily(pids)
	for _, p := range family {
		total += p.ResidentMemory()
	}
	return total, err
}

// settledFamily reads until nobody has come or gone. The time of a child that
// exits moves to its parent, so one reading could have it twice, or not at all.
func settledFamily(roots []int) (map[int]procfs.ProcStat, error) {
	if len(roots) == 0 {
		return nil, nil
	}
	// The middle reading is the one that is known to lie between two alike.
	var readings [3]map[int]procfs.ProcStat
	sameMembers := func(a, b map[int]procfs.ProcStat) bool {
		return maps.EqualFunc(a, b, func(_, _ procfs.ProcStat) bool { return true })
	}
	for readings[0] == nil || !sameMembers(readings[0], readings[2]) || !sameMembers(readings[1], readings[2]) {
		next, err := readFamily(roots)
		if err != nil {
			return nil, err
		}
		readings = [3]map[int]procfs.ProcStat{readings[1], readings[2], next}
	}
	return readings[1], nil
}

func readFamily(roots []int) (map[int]procfs.ProcStat, error) {
	all, err := procfs.AllProcs()
	if err != nil {
		return nil, err
	}
	stats, children := map[int]procfs.ProcStat{}, map[int][]int{}
	for _, p := range all {
		if stat, gone := p.Stat(); gone == nil {
			stats[p.PID], children[stat.PPID] = stat, append(children[stat.PPID], p.PID)
		}
	}
	family := map[int]procfs.ProcStat{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		stat, found := stats[queue[0]]
		if !found {
			return nil, fmt.Errorf("process %d has exited", queue[0])
		}
		family[stat.PID] = stat
	}
	return family, nil
}
