package interp

import (
	"reflect"
	"unsafe"
)

// Agent is a game's agent with its type erased. If that type is a pointer, it is the pointer itself; otherwise it is
// the address of the value. Erasing it means that the interpreter is compiled once, and not in every package that
// names a type of agent.
type Agent = unsafe.Pointer

// agentType identifies a type of agent in one word, so that checking it costs a tick one comparison.
type agentType unsafe.Pointer

func identify(t reflect.Type) agentType { return agentType(reflect.ValueOf(t).UnsafePointer()) }

// SetAgentType says which type of agent the library's nodes take.
func (l *Library) SetAgentType(t reflect.Type) { l.agent = identify(t) }

// Bind makes a runner pass an agent to the nodes. Unless the agent is a pointer, it must stay at its address.
func Bind[A any](r *Runner, agent *A) { r.bind(reflect.TypeFor[A](), unsafe.Pointer(agent)) }

func (r *Runner) bind(t reflect.Type, address unsafe.Pointer) {
	r.agent, r.agentType = address, identify(t)
	if t.Kind() == reflect.Pointer {
		r.agent = *(*Agent)(address)
	}
}

// IsPointer reports whether an agent of type A is its own [Agent].
func IsPointer[A any]() bool { return reflect.TypeFor[A]().Kind() == reflect.Pointer }

// Typed returns the agent that has been given to [Bind].
func Typed[A any](a Agent) A {
	if IsPointer[A]() {
		return *(*A)(unsafe.Pointer(&a))
	}
	return *(*A)(a)
}
