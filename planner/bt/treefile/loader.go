package treefile

import (
	"io/fs"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/treeload"
)

// MaxFileSize is in bytes.
const MaxFileSize = treeload.MaxFileSize

// Loader loads tree files into a library, and remembers them so that it can reload them.
// Use it on one goroutine, and between frames.
//
// It has three fields, all nil at first:
//
//	OnWarning func(error)
//	OnGuess   func(at bt.Position, key string, t blackboard.Type)
//	OnChoice  func(port, choice string)
//
// OnWarning is given a [*bt.Error] for each place where a file that loads may not mean what its author meant. While it
// is nil, warnings go to the standard logger.
//
// The other two are for tools that check files without the game's code.
// OnGuess allows XML to read a key that is neither declared nor written by a tree. The key gets the type that its use
// suggests, and OnGuess is told. OnChoice is told of each choice that a palette adds to a port of a built-in node,
// such as a game's own sense, so that a tool can define it.
type Loader treeload.Loader

func (l *Loader) inner() *treeload.Loader { return (*treeload.Loader)(l) }

// NewLoader returns a loader for a library. Define the game's nodes and keys before loading a file that uses them.
func NewLoader[A any](library *bt.Library[A]) *Loader {
	return (*Loader)(treeload.NewLoader(hidden.Of(library)))
}

// Load declares the keys and compiles the trees of a file and its includes, and returns the file's main tree.
// [bt.Library.Tree] finds its others. If there is any mistake, Load changes nothing.
//
// The format is told by the extension. Loading a file again replaces its trees, as [Loader.Reload] does.
func (l *Loader) Load(fsys fs.FS, name string) (*bt.Tree, error) { return l.inner().Load(fsys, name) }

// Reload loads again the files whose content, or whose includes' content, has changed, and reports whether it did.
// When nothing has changed it only reads the files, so a game may call it every second.
//
// Trees stay valid and blackboards are kept. An agent whose tree has changed aborts its tasks and starts afresh.
// While any file is broken, every call returns its mistakes and changes nothing.
func (l *Loader) Reload() (bool, error) { return l.inner().Reload() }

// Check returns the mistakes that Load would, and changes nothing. It also accepts a file with no main tree.
func (l *Loader) Check(fsys fs.FS, name string) error { return l.inner().Check(fsys, name) }

// StandIn reads a palette, such as [Palette] or Groot writes, or the one in any tree file and its includes. It
// declares the file's keys, and gives the library a stand-in for each node that it lacks, or has built in with other ports.
// A tool can then check and dry-run trees without the game's code. A stand-in only succeeds.
func (l *Loader) StandIn(fsys fs.FS, name string) error { return l.inner().StandIn(fsys, name) }

// Source is a file as it was last loaded.
type Source struct {
	Name, Text string
	// Trees are the names of the trees and the domains that it defines.
	Trees []string
}

// Sources returns the loaded files and their includes, and then each tree that was built in Go, written as YAML.
func (l *Loader) Sources() (all []Source) {
	for _, s := range l.inner().Sources() {
		all = append(all, Source(s))
	}
	return all
}

// Edit reloads one of the [Loader.Sources] as if it held this text, and writes nothing. The edit stands, through
// later loads of the file too, until the file itself changes. If there is any mistake, Edit changes nothing.
func (l *Loader) Edit(name, text string) error { return l.inner().Edit(name, text) }

// CheckEdit returns the mistakes that Edit would, and changes nothing.
func (l *Loader) CheckEdit(name, text string) error { return l.inner().CheckEdit(name, text) }
