package sandbox

import (
	"google.golang.org/protobuf/types/known/durationpb"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
)

func (c Command) message() *sandboxv1.Command {
	return &sandboxv1.Command{
		Key: c.Key, View: c.View, OperationId: c.OperationID, Resume: c.Resume,
		Line: c.Line, Directory: c.Directory, Timeout: durationpb.New(c.Timeout), Background: c.Background, Job: c.Job, Stop: c.Stop,
		Routes: each(c.Routes, Route.message), Image: c.Image, Environment: c.Environment,
	}
}

// CommandOf returns the command in a message, unchecked.
func CommandOf(m *sandboxv1.Command) Command {
	return Command{
		Key: m.GetKey(), View: m.GetView(), OperationID: m.GetOperationId(), Resume: m.GetResume(),
		Line: m.GetLine(), Directory: m.GetDirectory(), Timeout: m.GetTimeout().AsDuration(), Background: m.GetBackground(), Job: m.GetJob(), Stop: m.GetStop(),
		Routes: each(m.GetRoutes(), routeOf), Image: m.GetImage(), Environment: m.GetEnvironment(),
	}
}

func (p Program) message() *sandboxv1.Program {
	return &sandboxv1.Program{
		Key: p.Key, Image: p.Image, Arguments: p.Arguments, Environment: p.Environment, Routes: each(p.Routes, Route.message), Lease: durationpb.New(p.Lease),
	}
}

// ProgramOf returns the program in a message, unchecked.
func ProgramOf(m *sandboxv1.Program) Program {
	return Program{
		Key: m.GetKey(), Image: m.GetImage(), Arguments: m.GetArguments(), Environment: m.GetEnvironment(), Routes: each(m.GetRoutes(), routeOf), Lease: m.GetLease().AsDuration(),
	}
}

func (r Route) message() *sandboxv1.Route {
	return &sandboxv1.Route{Origin: r.Origin, Private: r.Private, Header: r.Header, Value: r.Value, Setup: r.Setup}
}

func routeOf(m *sandboxv1.Route) Route {
	return Route{Origin: m.GetOrigin(), Private: m.GetPrivate(), Header: m.GetHeader(), Value: m.GetValue(), Setup: m.GetSetup()}
}

// Message returns the limits as they are sent.
func (l Limits) Message() *sandboxv1.Limits {
	return &sandboxv1.Limits{
		Cpus: l.CPUs, CpuTime: durationpb.New(l.CPUTime), Memory: l.Memory, Processes: int32(l.Processes), Disk: l.Disk, Idle: durationpb.New(l.Idle),
	}
}

// LimitsOf returns the limits in a message.
func LimitsOf(m *sandboxv1.Limits) Limits {
	return Limits{
		CPUs: m.GetCpus(), CPUTime: m.GetCpuTime().AsDuration(), Memory: m.GetMemory(), Processes: int(m.GetProcesses()), Disk: m.GetDisk(), Idle: m.GetIdle().AsDuration(),
	}
}

func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = convert(item)
	}
	return to
}
