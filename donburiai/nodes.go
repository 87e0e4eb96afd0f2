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
	return defs.Condition(name, func(a *noumiso.Actor) bool {
		entry, ok := Entry(a)
		return ok && holds(entry, a)
	}, options...)
}

// Service is Definitions.Service for a function that takes the agent's entry. See [Task].
func Service(defs *noumiso.Definitions, name string, serve func(*donburi.Entry, *noumiso.Actor), options ...bt.Option) bt.Node {
	return defs.Service(name, func(a *noumiso.Actor) {
		if entry, ok := Entry(a); ok {
			serve(entry, a)
		}
	}, options...)
}
