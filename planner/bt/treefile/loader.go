package treefile

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// Loader loads tree files into a library, and remembers them so that it can reload them.
// Use it on one goroutine, and between frames.
type Loader struct {
	// OnGuess, if set, allows XML to read a key that is neither declared nor written by a tree. The key gets the type
	// that its use suggests, and OnGuess is told. It is for tools, which lack the keys that a game declares in Go.
	OnGuess func(at bt.Position, key string, t blackboard.Type)
	// OnChoice, unless it is nil, is told of each choice that a palette adds to a port of a built-in node, such as
	// a game's own sense, so that a tool can define it.
	OnChoice func(port, choice string)

	library library
	domains document.DomainCompiler // nil if files may hold none
	memory
}

// library is a bt.Library for any type of agent.
type library interface {
	Schema() *blackboard.Schema
	Kinds() []bt.Kind
	StandIn(bt.Kind) bt.Node
	Check(...bt.Definition) error
	Load(...bt.Definition) error
	Params(name string) ([]bt.Param, bool)
	Tree(name string) *bt.Tree
	Trees() []*bt.Tree
}

// NewLoader returns a loader for a library. Define the game's nodes and keys before loading a file that uses them.
func NewLoader[A any](library *bt.Library[A]) *Loader {
	return &Loader{library: library, memory: memory{keys: map[string]declaration{}, owners: map[string]string{}, edits: map[string]edit{}}}
}

// Load declares the keys and compiles the trees of a file and its includes, and returns the file's main tree.
// [bt.Library.Tree] finds its others. If there is any mistake, Load changes nothing.
//
// The format is told by the extension. Loading a file again replaces its trees, as [Loader.Reload] does.
func (l *Loader) Load(fsys fs.FS, name string) (*bt.Tree, error) {
	b := l.newBatch()
	loaded := b.read(fsys, name, true)
	if err := l.keep(b); err != nil {
		return nil, err
	}
	return l.library.Tree(loaded.main), nil
}

// keep loads a batch of one bundle, and remembers it.
func (l *Loader) keep(b *batch) error {
	if err := l.apply(b, false); err != nil {
		return err
	}
	b.remember()
	loaded := b.bundles[0]
	l.bundles = slices.DeleteFunc(l.bundles, func(old *bundle) bool { return old.top().name == loaded.top().name && old.main == loaded.main })
	l.bundles = append(l.bundles, loaded)
	return nil
}

// Reload loads again the files whose content, or whose includes' content, has changed, and reports whether it did.
// When nothing has changed it only reads the files, so a game may call it every second.
//
// Trees stay valid and blackboards are kept. An agent whose tree has changed aborts its tasks and starts afresh.
// While any file is broken, every call returns its mistakes and changes nothing.
func (l *Loader) Reload() (bool, error) {
	var stale []int
	for i, loaded := range l.bundles {
		if loaded.changed(l.edits) {
			stale = append(stale, i)
		}
	}
	if len(stale) == 0 {
		return false, nil
	}
	b := l.newBatch()
	for _, i := range stale {
		old := l.bundles[i]
		b.keepMain(b.read(old.fsys, old.top().name, false), old.main)
	}
	if err := l.apply(b, false); err != nil {
		return false, err
	}
	b.remember()
	for k, i := range stale {
		l.bundles[i] = b.bundles[k]
	}
	return true, nil
}

// Check returns the mistakes that Load would, and changes nothing. It also accepts a file with no main tree.
func (l *Loader) Check(fsys fs.FS, name string) error {
	b := l.newBatch()
	b.read(fsys, name, false)
	return l.apply(b, true)
}

func (l *Loader) newBatch() *batch {
	v := newVocabulary(l.library.Kinds())
	v.loaded = l.library.Params
	return &batch{
		memory: &l.memory, schema: l.library.Schema(), onGuess: l.OnGuess, vocabulary: v, byName: map[string]*tree{},
		edits: maps.Clone(l.edits),
	}
}

func (l *Loader) prepare(b *batch) {
	for _, t := range b.trees {
		if owner, fromFile := l.owners[t.name]; b.isElsewhere(owner) {
			b.report.Add(t.At, "tree %q has been loaded from %s; rename one of the two", t.name, owner)
		} else if !fromFile && l.library.Tree(t.name) != nil {
			b.report.Add(t.At, "the game has defined a tree %q already; rename one of the two", t.name)
		}
		b.definitions = append(b.definitions, b.define(t))
	}
	l.prepareDomains(b)
	b.readKeys()
	b.inferKeys()
}

var errUndone = errors.New("the keys were only tried out")

// apply declares a batch's keys and loads its trees, all or none. A dry run only finds the mistakes.
func (l *Loader) apply(b *batch, dry bool) error {
	l.prepare(b)
	_ = (*boards.Schema)(b.schema).Attempt(func() error {
		if b.declare(); dry || b.report.Err() != nil {
			b.keep(l.compile(b, true))
			return errUndone
		}
		b.keep(l.compile(b, false))
		return b.report.Err()
	})
	return b.report.Err()
}
