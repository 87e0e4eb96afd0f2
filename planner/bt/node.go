package bt

import (
	"slices"
	"strconv"
)

// Node describes a node and all below it. It is plain data: nothing is checked until it is compiled.
// Its methods return changed copies, so one Node can stand in many places.
type Node struct {
	kind               string
	label, description string
	at                 Position
	ports              []setting
	children           []Node
}

// A Node is large, and trees are built once. Its common methods are kept from inlining, so that games compile faster.

type setting struct {
	name, text string
	at         Position
}

// Named is a blackboard key of any type.
type Named interface{ Name() string }

// Use describes a node by the name that it was defined with. The name of a subtree serves too.
// The game's own nodes and trees come before a built-in node of the same name.
func Use(name string) Node { return Node{kind: name} }

// With sets a port to a literal, a key's name or, for a number, an expression.
// Every node also has the [CommonPorts].
//
//go:noinline
func (n Node) With(port, text string) Node { return n.WithAt(port, text, Position{}) }

// WithAt is With for a loader: at is where the text's first character is in its file.
// A mistake inside the text has its offset added to the column, line breaks and all, for the loader to map back.
func (n Node) WithAt(port, text string, at Position) Node {
	kept := slices.DeleteFunc(slices.Clone(n.ports), func(s setting) bool { return s.name == port })
	kept = append(kept, setting{port, text, at})
	n.ports = kept
	return n
}

// WithKey connects a port to a key.
//
//go:noinline
func (n Node) WithKey(port string, key Named) Node { return n.With(port, "{"+key.Name()+"}") }

// WithNumber sets a port to a number.
//
//go:noinline
func (n Node) WithNumber(port string, v float64) Node {
	return n.With(port, strconv.FormatFloat(v, 'f', -1, 64))
}

// At records where the node is in its file, for errors.
func (n Node) At(at Position) Node {
	n.at = at
	return n
}

// Label names this use of the node, for people, for errors, and so that a saved game finds it in an edited tree. It is
// the "name" of a tree file, and fills a port called "name" if the node has one.
func (n Node) Label(name string) Node {
	n.label = name
	return n
}

// Describe attaches a note for people. It has no effect on the tree.
func (n Node) Describe(text string) Node {
	n.description = text
	return n
}

// Then gives a node its children. Under any node but a composite, several run as a Sequence.
//
//go:noinline
func (n Node) Then(children ...Node) Node {
	n.children = slices.Clone(children)
	return n
}

// Aborts makes a condition with children an observer, which reacts when its result changes.
//
//go:noinline
func (n Node) Aborts(mode Abort) Node { return n.With("abort", mode.String()) }

// OnValueChange makes an observer that still holds react to any new value in the keys that it reads:
// its branch is started afresh.
func (n Node) OnValueChange() Node { return n.With("notify", "value") }

// Every sets the seconds between a service's calls, give or take a random deviation.
func (n Node) Every(interval, deviation float64) Node {
	return n.WithNumber("interval", interval).WithNumber("deviation", deviation)
}
