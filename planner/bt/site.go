package bt

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/internal/engine/interp"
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

// Shield makes a panic in a task, a condition or a service fail that node alone, once report has been called with
// what was recovered. It costs a few nanoseconds a call, and must come before any tree is compiled.
func (l *Library[A]) Shield(report func(agent A, at Site, cause any)) error {
	return l.setShield(func(a interp.Agent, at Site, cause any) { report(interp.Typed[A](a), at, cause) })
}

func (l *library) setShield(report func(interp.Agent, Site, any)) error {
	if len(l.trees) > 0 {
		return errors.New("panics must be provided for before any tree is compiled")
	}
	l.shield = report
	return nil
}
