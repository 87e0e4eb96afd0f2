package interp

import "unsafe"

// Hooks is a bt.Task with the types of its agent and memory erased.
type Hooks struct {
	Start, Tick func(a Agent, memory unsafe.Pointer) Status
	Finish      func(a Agent, memory unsafe.Pointer, s Status)
	Abort       func(a Agent, memory unsafe.Pointer)
	Gather      func(Agent)
	Abandon     func(Agent)
}

// task is the hooks of one use of a task, with the layout of its memory.
type task struct {
	Hooks
	Memory
}

// SetTask makes the node a task with hooks. It needs Start or Tick.
func (n *Node) SetTask(h Hooks, m Memory) {
	if h.Tick == nil {
		h.Tick = func(Agent, unsafe.Pointer) Status { return Success }
	}
	if h.Start == nil {
		h.Start = h.Tick
	}
	n.Op, n.Size, n.Hooks = OpFullTask, int32(1+m.Words), &task{h, m}
}

// Site is a bt.Site.
type Site struct {
	Tree, Node string
	At         Position
}

// Position is a bt.Position.
type Position struct {
	File         string
	Line, Column int
}

// TakeSite returns the task, condition or service that was called last, and forgets it. It is for reporting a panic.
func (r *Runner) TakeSite() (s Site) {
	if r.called != nil {
		s, r.called = r.called.Site, nil
	}
	return s
}

// Shield makes a panic in the game's code fail the node, once it has been reported.
func (n *Node) Shield(report func(a Agent, cause any)) {
	rescue := func(a Agent) {
		if cause := recover(); cause != nil {
			report(a, cause)
		}
	}
	// After a panic each returns its zero value, which counts as a failure.
	if call := n.Call; call != nil {
		n.Call = func(a Agent) Status { defer rescue(a); return call(a) }
	}
	if test := n.Test; test != nil {
		n.Test = func(a Agent) bool { defer rescue(a); return test(a) }
	}
	if serve := n.Serve; serve != nil {
		n.Serve = func(a Agent) { defer rescue(a); serve(a) }
	}
	if n.Hooks == nil {
		return
	}
	h := *n.Hooks
	n.Hooks.Start = func(a Agent, memory unsafe.Pointer) Status { defer rescue(a); return h.Start(a, memory) }
	n.Hooks.Tick = func(a Agent, memory unsafe.Pointer) Status { defer rescue(a); return h.Tick(a, memory) }
	if h.Finish != nil {
		n.Hooks.Finish = func(a Agent, memory unsafe.Pointer, s Status) { defer rescue(a); h.Finish(a, memory, s) }
	}
	if h.Abort != nil {
		n.Hooks.Abort = func(a Agent, memory unsafe.Pointer) { defer rescue(a); h.Abort(a, memory) }
	}
}
