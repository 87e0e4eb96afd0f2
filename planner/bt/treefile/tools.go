package treefile

import (
	"io/fs"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/treeload"
)

// Conversion says how to convert a file. The zero value is usable.
type Conversion struct {
	// Kinds, from [bt.Library.Kinds], tell which port a node's first is. YAML and JSON need not name it, but XML must.
	Kinds []bt.Kind
	// Keys, from [bt.Library.Schema], are the game's own. They tell a key from a word, and give its default.
	Keys *blackboard.Schema
	// XMLVersion is 3 or 4 to rewrite the file in the words of that version of BehaviorTree.CPP.
	// Zero keeps the words that it has.
	XMLVersion int
	// OnWarning is told of each place where BehaviorTree.CPP will refuse the XML that is written, or run it otherwise.
	OnWarning func(at bt.Position, message string)
}

// Convert returns the file called from in the format that the extension of to names. It runs no check on nodes, ports or
// keys, and keeps unknown ones. Includes stay as they are. Comments are kept, except in JSON, which has none.
func Convert(fsys fs.FS, from, to string, c Conversion) ([]byte, error) {
	return treeload.Convert(fsys, from, to, treeload.Conversion(c))
}

// Schema returns a JSON Schema of the YAML and JSON files over a library's nodes, for editors to complete and check them.
// It knows names only in their usual letter case, and does not look into expressions or count children.
func Schema[A any](library *bt.Library[A]) ([]byte, error) {
	return treeload.Schema(hidden.Of(library))
}

// Palette returns a library's nodes as a TreeNodesModel in XML, for editors such as Groot, and after them its keys.
// [Loader.StandIn] reads it back. It leaves out the nodes that BehaviorTree.CPP has built in.
func Palette[A any](library *bt.Library[A]) ([]byte, error) {
	return treeload.Palette(hidden.Of(library))
}

// Reference returns a manual of a library's nodes, in Markdown.
func Reference[A any](library *bt.Library[A]) []byte { return treeload.Reference(hidden.Of(library)) }
