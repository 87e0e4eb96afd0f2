package bt

import (
	"fmt"
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/interp"
)

// Task is a task in full. Each activation has its own M, zero at the start, which is saved with the cursor
// and so must hold no pointer, slice, map or string. A saved game finds M's fields by name. It needs Start or Tick.
//
// A task that has started is either finished or aborted, exactly once.
type Task[A, M any] struct {
	// Start is the first tick. Without it, Tick is.
	Start func(A, *M) Status
	// Tick is every later one. Without it, a task succeeds when it next wakes.
	Tick func(A, *M) Status
	// Finish follows a tick that returned Success or Failure.
	Finish func(A, *M, Status)
	// Abort is called when the running task is interrupted.
	Abort func(A, *M)
	// Gather lets the task have children. It is called first; the children then run as a Sequence, and must
	// succeed within the tick for the task to start. A query collects its steps so.
	Gather func(A)
	// Abandon follows Gather, in place of Start, if the children do not succeed.
	Abandon func(A)
}

// DefineTask defines a task with ports, hooks and memory. build runs for each use in a tree: it reads the
// ports and returns the hooks.
func DefineTask[A, M any](l *Library[A], name string, build func(*Ports) Task[A, M], options ...Option) Node {
	return l.core.defineTask(name, (*M)(nil), options, func(p *Ports) interp.Hooks {
		t := build(p)
		return eraseTask(l.core, (*Task[A, byte])(unsafe.Pointer(&t)))
	})
}

// defineTask takes a nil pointer to the memory, for its type.
func (l *library) defineTask(name string, memory any, options []Option, build func(*Ports) interp.Hooks) Node {
	m, err := interp.MemoryOf(memory)
	if err != nil {
		l.refuse(fmt.Sprintf("task %q: %v", name, err))
		return Use(name)
	}
	return l.define(name, RoleTask, options, func(p *Ports, n *interp.Node) {
		h := build(p)
		if h.Start == nil && h.Tick == nil {
			p.Refuse(fmt.Sprintf("task %q has a nil function for both Start and Tick", name))
		}
		if h.Gather != nil {
			p.least, p.most = 1, Unlimited
		}
		n.SetTask(h, m)
	})
}
