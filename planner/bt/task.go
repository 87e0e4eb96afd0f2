package bt

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/noumiso/noumiso/internal/saved"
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

// hooks is a Task with its memory's type erased.
type hooks[A any] struct {
	start, tick func(A, []uint64) Status
	finish      func(A, []uint64, Status)
	abort       func(A, []uint64)
	gather      func(A)
	abandon     func(A)
	fields      []saved.Field
	// mask leaves out M's padding, which a struct assignment may fill with anything. It is nil if there is none.
	mask []uint64
}

// DefineTask defines a task with ports, hooks and memory. build runs for each use in a tree: it reads the
// ports and returns the hooks.
func DefineTask[A, M any](l *Library[A], name string, build func(*Ports) Task[A, M], options ...Option) Node {
	size := int(unsafe.Sizeof(*new(M)))
	words := (size + 7) / 8
	fields, err := appendFields(nil, reflect.TypeFor[M](), "", 0)
	if err != nil {
		l.refuse(fmt.Sprintf("task %q: %v", name, err))
		return Use(name)
	}
	mask := maskOf(fields, size, words)
	return l.define(name, RoleTask, options, func(p *Ports, n *node[A]) {
		t := build(p)
		if t.Start == nil && t.Tick == nil {
			p.Refuse(fmt.Sprintf("task %q has a nil function for both Start and Tick", name))
		}
		n.op, n.size, n.hooks = opFullTask, int32(1+words), erase(t)
		n.hooks.fields, n.hooks.mask = fields, mask
		if t.Gather != nil {
			p.least, p.most = 1, Unlimited
		}
	})
}

func erase[A, M any](t Task[A, M]) *hooks[A] {
	h := &hooks[A]{gather: t.Gather, abandon: t.Abandon, tick: func(A, []uint64) Status { return Success }}
	if t.Tick != nil {
		h.tick = func(a A, w []uint64) Status { return t.Tick(a, memory[M](w)) }
	}
	h.start = h.tick
	if t.Start != nil {
		h.start = func(a A, w []uint64) Status { return t.Start(a, memory[M](w)) }
	}
	if t.Finish != nil {
		h.finish = func(a A, w []uint64, s Status) { t.Finish(a, memory[M](w), s) }
	}
	if t.Abort != nil {
		h.abort = func(a A, w []uint64) { t.Abort(a, memory[M](w)) }
	}
	return h
}

func memory[M any](words []uint64) *M {
	if len(words) == 0 {
		return new(M) // has no size, so allocates nothing
	}
	return (*M)(unsafe.Pointer(&words[0]))
}
