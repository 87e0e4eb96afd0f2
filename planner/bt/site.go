package bt

import (
	"errors"
	"fmt"
	"unsafe"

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
func (p *portsMachinery) Site() Site { return Site{p.tree, p.node.name(), p.node.at} }

// setShield takes a function of the address of an agent, even if that is a pointer.
//
//go:noinline
func (l *library) setShield(report func(interp.Agent, Site, any)) error {
	if len(l.trees) > 0 {
		return errors.New("panics must be provided for before any tree is compiled")
	}
	l.shield = report
	if l.shared.Agent.Pointer {
		l.shield = func(a interp.Agent, at Site, cause any) { report(unsafe.Pointer(&a), at, cause) }
	}
	return nil
}
