package bt

import (
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/interp"
)

// These functions erase the type of agent from the game's functions. They are all that a package which names a type
// of agent compiles again, so they must stay small.
//
// Every pointer is passed alike, so a function of a pointer is called as it is, with no wrapper to slow a tick.

func erase[A, R any](l *library, f func(A) R) func(interp.Agent) R {
	if f == nil || l.shared.Agent.Pointer {
		return *(*func(interp.Agent) R)(unsafe.Pointer(&f))
	}
	return func(a interp.Agent) R { return f(*(*A)(a)) }
}

func eraseAction[A any](l *library, f func(A)) func(interp.Agent) {
	if f == nil || l.shared.Agent.Pointer {
		return *(*func(interp.Agent))(unsafe.Pointer(&f))
	}
	return func(a interp.Agent) { f(*(*A)(a)) }
}

// eraseTask takes a task whose memory has been reinterpreted, so that it is compiled once for all types of memory.
func eraseTask[A any](l *library, t *Task[A, byte]) interp.Hooks {
	h := *(*interp.Hooks)(unsafe.Pointer(t))
	if l.shared.Agent.Pointer {
		return h
	}
	h.Gather, h.Abandon = eraseAction(l, t.Gather), eraseAction(l, t.Abandon)
	if t.Start != nil {
		h.Start = func(a interp.Agent, m unsafe.Pointer) Status { return t.Start(*(*A)(a), (*byte)(m)) }
	}
	if t.Tick != nil {
		h.Tick = func(a interp.Agent, m unsafe.Pointer) Status { return t.Tick(*(*A)(a), (*byte)(m)) }
	}
	if t.Finish != nil {
		h.Finish = func(a interp.Agent, m unsafe.Pointer, s Status) { t.Finish(*(*A)(a), (*byte)(m), s) }
	}
	if t.Abort != nil {
		h.Abort = func(a interp.Agent, m unsafe.Pointer) { t.Abort(*(*A)(a), (*byte)(m)) }
	}
	return h
}

// A Task is viewed as Hooks, so the two must keep the same fields in the same order.
var _ = [1]int{}[unsafe.Sizeof(Task[int, byte]{})-unsafe.Sizeof(interp.Hooks{})]
