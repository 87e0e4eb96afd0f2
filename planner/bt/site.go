package bt

import (
	"errors"
	"fmt"
)

// Site says which use of a node is meant.
type Site struct {
	// Tree is the tree that was compiled, and Node the node's name.
	Tree, Node string
	// At is zero for a tree built in Go.
	At Position
}

func (s Site) String() string {
	text := fmt.Sprintf("node %s of tree %q", s.Node, s.Tree)
	if s.At != (Position{}) {
		text += fmt.Sprintf(" (%v)", s.At)
	}
	return text
}

// Site returns this use of the node.
func (p *Ports) Site() Site { return Site{p.tree, p.node.name(), p.node.at} }

// TakeSite returns the task, condition or service that was called last, and forgets it. It is for reporting a panic.
func (r *Runner[A]) TakeSite() (s Site, ok bool) {
	if ok = r.called != nil; ok {
		s, r.called = r.called.site, nil
	}
	return s, ok
}

// Shield makes a panic in a task, a condition or a service fail that node alone, once report has been called with
// what was recovered. It costs a few nanoseconds a call, and must come before any tree is compiled.
func (l *Library[A]) Shield(report func(agent A, at Site, cause any)) error {
	if len(l.trees) > 0 {
		return errors.New("panics must be provided for before any tree is compiled")
	}
	l.shield = report
	return nil
}

func (n *node[A]) shield(report func(A, Site, any)) {
	site := n.site
	rescue := func(a A) {
		if cause := recover(); cause != nil {
			report(a, site, cause)
		}
	}
	// After a panic each returns its zero value, which counts as a failure.
	if call := n.call; call != nil {
		n.call = func(a A) Status { defer rescue(a); return call(a) }
	}
	if test := n.test; test != nil {
		n.test = func(a A) bool { defer rescue(a); return test(a) }
	}
	if serve := n.serve; serve != nil {
		n.serve = func(a A) { defer rescue(a); serve(a) }
	}
	if n.hooks == nil {
		return
	}
	h := *n.hooks
	n.hooks.start = func(a A, memory []uint64) Status { defer rescue(a); return h.start(a, memory) }
	n.hooks.tick = func(a A, memory []uint64) Status { defer rescue(a); return h.tick(a, memory) }
	if h.finish != nil {
		n.hooks.finish = func(a A, memory []uint64, s Status) { defer rescue(a); h.finish(a, memory, s) }
	}
	if h.abort != nil {
		n.hooks.abort = func(a A, memory []uint64) { defer rescue(a); h.abort(a, memory) }
	}
}
