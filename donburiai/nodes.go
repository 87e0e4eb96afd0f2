package donburiai

import (
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// PluginOf returns the plugin that a node's agent is in. It panics in a parallel-safe tree, and on another host.
func PluginOf(a *noumiso.Actor) *Plugin {
	h, ok := a.Host().(host)
	if !ok {
		panic("donburiai: a node that takes an entry ran for an agent that is in no donburi world")
	}
	return h.Plugin
}

// Entry returns the entry of a node's agent, for nodes with hooks and for Actor.Later.
// It is false in the abort hook of an agent that has been removed.
func Entry(a *noumiso.Actor) (*donburi.Entry, bool) { return PluginOf(a).Entry(a.Entity()) }

// Resolve returns the entry of the agent in one of a node's keys, or false if the key is unset or that agent gone.
func Resolve(a *noumiso.Actor, key blackboard.Key[noumiso.Entity]) (*donburi.Entry, bool) {
	return PluginOf(a).Entry(key.Get(a.Blackboard()))
}

// Task is Definitions.Task for a function that takes the agent's entry.
//
// This and the other nodes that take an entry run on the goroutine that runs the frame, in agent order and outside
// any query. So they may create and remove entities, their own too, and must not be marked bt.ParallelSafe.
// Once an agent has been removed, its nodes fail without being called.
func Task(defs *noumiso.Definitions, name string, tick func(*donburi.Entry, *noumiso.Actor) bt.Status, options ...bt.Option) bt.Node {
	return defs.Task(name, func(a *noumiso.Actor) bt.Status {
		if entry, ok := Entry(a); ok {
			return tick(entry, a)
		}
		return bt.Failure
	}, options...)
}

// Condition is Definitions.Condition for a function that takes the agent's entry. See [Task].
func Condition(defs *noumiso.Definitions, name string, holds func(*donburi.Entry, *noumiso.Actor) bool, options ...bt.Option) bt.Node {
	return DefineCondition(defs, name, func(*bt.Ports) func(*donburi.Entry, *noumiso.Actor) bool { return holds }, options...)
}

// Service is Definitions.Service for a function that takes the agent's entry. See [Task].
func Service(defs *noumiso.Definitions, name string, serve func(*donburi.Entry, *noumiso.Actor), options ...bt.Option) bt.Node {
	return DefineService(defs, name, func(*bt.Ports) func(*donburi.Entry, *noumiso.Actor) { return serve }, options...)
}

// Hooks is a [bt.Task] whose functions take the agent's entry. M is its memory, and it needs Start or Tick.
//
// None is called once the agent has been removed. To clean up even then, use [bt.DefineTask] and [Entry].
type Hooks[M any] struct {
	Start, Tick func(*donburi.Entry, *noumiso.Actor, *M) bt.Status
	Finish      func(*donburi.Entry, *noumiso.Actor, *M, bt.Status)
	Abort       func(*donburi.Entry, *noumiso.Actor, *M)
}

// DefineTask is [Task] with ports, hooks and memory. build runs for each use in a tree: it reads the ports and returns
// the hooks.
func DefineTask[M any](defs *noumiso.Definitions, name string, build func(*bt.Ports) Hooks[M], options ...bt.Option) bt.Node {
	return bt.DefineTask(defs.Library(), name, func(p *bt.Ports) bt.Task[*noumiso.Actor, M] {
		h := build(p)
		return bt.Task[*noumiso.Actor, M]{
			Start: withEntry(h.Start), Tick: withEntry(h.Tick),
			Finish: func(a *noumiso.Actor, memory *M, s bt.Status) {
				if entry, ok := Entry(a); ok && h.Finish != nil {
					h.Finish(entry, a, memory, s)
				}
			},
			Abort: func(a *noumiso.Actor, memory *M) {
				if entry, ok := Entry(a); ok && h.Abort != nil {
					h.Abort(entry, a, memory)
				}
			},
		}
	}, options...)
}

func withEntry[M any](tick func(*donburi.Entry, *noumiso.Actor, *M) bt.Status) func(*noumiso.Actor, *M) bt.Status {
	if tick == nil {
		return nil
	}
	return func(a *noumiso.Actor, memory *M) bt.Status {
		if entry, ok := Entry(a); ok {
			return tick(entry, a, memory)
		}
		return bt.Failure
	}
}

// DefineCondition is [Condition] with ports. build runs for each use in a tree: it reads the ports and returns the test.
func DefineCondition(defs *noumiso.Definitions, name string, build func(*bt.Ports) func(*donburi.Entry, *noumiso.Actor) bool, options ...bt.Option) bt.Node {
	return defs.Library().Condition(name, func(p *bt.Ports) func(*noumiso.Actor) bool {
		holds := build(p)
		if holds == nil {
			return nil // for the compiler to refuse
		}
		return func(a *noumiso.Actor) bool {
			entry, ok := Entry(a)
			return ok && holds(entry, a)
		}
	}, options...)
}

// DefineService is [Service] with ports. build runs for each use in a tree: it reads the ports and returns the work.
func DefineService(defs *noumiso.Definitions, name string, build func(*bt.Ports) func(*donburi.Entry, *noumiso.Actor), options ...bt.Option) bt.Node {
	return defs.Library().Service(name, func(p *bt.Ports) func(*noumiso.Actor) {
		serve := build(p)
		if serve == nil {
			return nil
		}
		return func(a *noumiso.Actor) {
			if entry, ok := Entry(a); ok {
				serve(entry, a)
			}
		}
	}, options...)
}
