package interp

import (
	"reflect"
	"unsafe"
)

// Agent is a game's agent with its type erased. If that type is a pointer, it is the pointer itself; otherwise it is
// the address of the value. Erasing it means that the interpreter is compiled once, and not in every package that
// names a type of agent.
type Agent = unsafe.Pointer

// AgentType identifies a type of agent.
type AgentType struct {
	id unsafe.Pointer // one word, so that checking it costs a tick one comparison
	// Pointer is true if an agent is its own [Agent].
	Pointer bool
}

// TypeOf returns the AgentType of A.
func TypeOf[A any]() AgentType { return pointedTo((*A)(nil)) }

// pointedTo is kept out of line, since a package that so much as sees a reflect.Type compiles wrappers for its methods.
//
//go:noinline
func pointedTo(pointer any) AgentType {
	t := reflect.TypeOf(pointer).Elem()
	return AgentType{reflect.ValueOf(t).UnsafePointer(), t.Kind() == reflect.Pointer}
}

// Bind makes a runner pass an agent to the nodes. Unless the agent is a pointer, it must stay at its address.
// A runner keeps to the first type of agent that it is given.
func Bind[A any](r *Runner, agent *A) {
	if r.agentType.id == nil {
		r.agentType = TypeOf[A]()
	}
	r.agent = unsafe.Pointer(agent)
	if r.agentType.Pointer {
		r.agent = *(*Agent)(r.agent)
	}
}
