// Package editing is the seam between the loader of tree files and the graphical editor.
package editing

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/bt"
)

// Editor reads and changes the text of a tree file, which need not be loaded, nor free of mistakes. It loads nothing.
type Editor interface {
	Kinds() []bt.Kind
	// Outline returns nil if the syntax is broken.
	Outline(name, text string) *Outline
	// Change makes all of the changes, or none.
	Change(name, text string, changes []Change) (Changed, error)
	// Try compiles one node with all below it, and lends it to use. The text's new keys exist only meanwhile.
	Try(name, text string, at Path, use func(*interp.Tree) error) error
}

// Path is the index of a tree in its file, and then that of each node on the way down.
type Path []int

// Outline is what a file holds.
type Outline struct {
	Main string
	// Keys have their names as Kind, and their fields as Ports. Trees have their parameters as Ports.
	Keys, Trees []Node
}

// Node is a node as it is written.
type Node struct {
	Kind         string
	Line, Column int
	// Comment is the one above it.
	Comment  string
	Ports    []Port
	Children []Node
}

// Port is a port that is given. It has the name that its node's kind lists, even if it is written as an alias.
type Port struct {
	Name, Value  string
	Line, Column int
}

// Op is a kind of change.
type Op string

// The ops, with the fields of a [Change] that each reads.
const (
	Insert Op = "insert" // Node, so that it comes to be At
	Paste  Op = "paste"  // the nodes in Value, so that the first comes to be At
	Copy   Op = "copy"   // At, which changes nothing
	Remove Op = "remove" // At
	Move   Op = "move"   // At, to before what is now at To
	Wrap   Op = "wrap"   // At, in Node
	Unwrap Op = "unwrap" // At, whose children take its place
	Become Op = "become" // At is now of the kind Name
	Set    Op = "set"    // the port Name of At to Value, or with none to its default

	SetKey    Op = "setKey"    // the Field of the key Name to Value; a new key starts with its type
	RenameKey Op = "renameKey" // Name to Value, wherever trees use it
	RemoveKey Op = "removeKey" // Name

	AddTree     Op = "addTree"     // Name, after the others
	RenameTree  Op = "renameTree"  // At to Value, with its calls
	RemoveTree  Op = "removeTree"  // At
	SetParam    Op = "setParam"    // Name of the tree At, with Value as its default
	RemoveParam Op = "removeParam" // Name of the tree At
)

// Change is one edit.
type Change struct {
	Op                 Op
	At, To             Path
	Name, Field, Value string
	Node               Node
}

// Changed is the result of some changes.
type Changed struct {
	Text string
	// At is where the last node to be inserted or moved now is, and Copied the text of the last to be copied.
	At     Path
	Copied string
}
