package treeload

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// Loader is a treefile.Loader, which documents the exported fields.
type Loader struct {
	editorPart
	OnGuess   func(at bt.Position, key string, t blackboard.Type)
	OnChoice  func(port, choice string)
	OnWarning func(error)

	library Library
	domains document.DomainCompiler // nil if files may hold none
	memory
}

// Library is the hidden part of a bt.Library for any type of agent.
type Library interface {
	Schema() *blackboard.Schema
	Kinds() []bt.Kind
	StandIn(bt.Kind) bt.Node
	Check(...bt.Definition) error
	Load(...bt.Definition) error
	Params(name string) ([]bt.Param, bool)
	Tree(name string) *bt.Tree
	Trees() []*bt.Tree
}

// NewLoader returns a loader that has read nothing.
func NewLoader(library Library) *Loader {
	l := &Loader{library: library, memory: memory{keys: map[string]declaration{}, owners: map[string]string{}, edits: map[string]edit{}}}
	*hidden.Of(l) = editor{l}
	return l
}

// Load is treefile.Loader.Load.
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

// Reload is treefile.Loader.Reload.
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

// Check is treefile.Loader.Check.
func (l *Loader) Check(fsys fs.FS, name string) error {
	b := l.newBatch()
	b.read(fsys, name, false)
	err := l.apply(b, true)
	if err == nil {
		l.warn(b)
	}
	return err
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
		for _, top := range t.Children {
			top.Walk(b.normalize)
		}
	}
	b.readKeys()
	b.inferKeys()
	for _, t := range b.trees {
		b.definitions = append(b.definitions, b.define(t))
	}
	l.prepareDomains(b)
}

var errUndone = errors.New("the keys were only tried out")

// apply declares a batch's keys and loads its trees, all or none. A dry run only finds the mistakes.
func (l *Loader) apply(b *batch, dry bool) error {
	l.prepare(b)
	_ = (*boards.Schema)(b.schema).Attempt(func() error {
		b.declare()
		for _, f := range b.files {
			b.warnOfDoubts(f.root, b.schema, &b.report)
		}
		if dry || b.report.Err() != nil {
			b.keep(l.compile(b, true))
			return errUndone
		}
		b.keep(l.compile(b, false))
		return b.report.Err()
	})
	if !dry && b.report.Err() == nil {
		l.warn(b)
	}
	return b.report.Err()
}
