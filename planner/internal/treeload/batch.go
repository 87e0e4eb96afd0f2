package treeload

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// batch is the files that one call loads together.
type batch struct {
	*memory
	vocabulary
	schema  *blackboard.Schema
	onGuess func(bt.Position, string, blackboard.Type)
	report  document.Report

	edits      map[string]edit // a copy of the memory's, until the batch is remembered
	bundles    []*bundle
	files      []*file
	incomplete bool // a file could not be read
	trees      []*tree
	byName     map[string]*tree
	domains    []document.Field

	declarations []declaration
	declaredKeys map[string]bool   // by the game or a file; only known if there is XML
	undeclared   []string          // for bt.Definition
	advice       map[string]string // for a key that stays unknown: what to do, or "" if that has been said
	values       document.Values
	definitions  []bt.Definition
}

// tree is a definition in a file.
type tree struct {
	name string
	file *file
	*document.Element
	runs bool // by itself, and not only as a subtree
}

// read adds a file and its includes, and decides which of the file's own trees can run.
func (b *batch) read(fsys fs.FS, name string, needsMain bool) *bundle {
	loaded := readBundle(edited{fsys, b.edits}, name, &b.report)
	loaded.fsys = fsys
	b.bundles, b.incomplete = append(b.bundles, loaded), b.incomplete || loaded.partial
	for _, f := range loaded.files {
		b.add(f)
	}
	top := loaded.top()
	if top.root == nil {
		return loaded
	}
	called := map[string]bool{}
	for _, root := range loaded.roots() {
		root.WalkNodes(func(e *document.Element) { called[b.callee(e)] = true })
	}
	var names []string
	runnable := 0
	for _, t := range b.trees {
		names = append(names, t.name)
		if t.file.name == top.name && !called[t.name] && b.params[t.name] == nil {
			t.runs, loaded.main = true, cmp.Or(loaded.main, t.name)
			runnable++
		}
	}
	switch main := top.root.Attr(document.Main); {
	case main != nil && b.byName[strings.TrimSpace(main.Value)] != nil:
		loaded.main = strings.TrimSpace(main.Value)
		b.byName[loaded.main].runs = true
	case b.incomplete:
	case main != nil && main.Value != "":
		b.report.Add(main.ValueAt, "there is no tree %q%s", main.Value, suggest.Hint(main.Value, names))
	case !slices.ContainsFunc(top.root.Children, isSection) && top.root.Domains == nil || needsMain && len(names) == 0:
		b.report.Add(top.root.At, "the file holds no tree")
	case needsMain && loaded.main == "":
		b.report.Add(top.root.At, "the file has only subtrees; name the one to run as %s", top.spell("main", document.Main))
	case runnable > 1 && top.root.Sorted:
		b.report.Warn(top.root.At, document.SortedKeys+`%q may not be the main tree; name that as "main"`, loaded.main)
	}
	return loaded
}

func (b *batch) add(f *file) {
	b.incomplete = b.incomplete || f.root == nil
	if f.root == nil {
		return
	}
	if slices.ContainsFunc(b.files, func(g *file) bool { return g.name == f.name && bytes.Equal(g.text, f.text) }) {
		return
	}
	b.files, b.domains = append(b.files, f), append(b.domains, f.root.Domains...)
	b.values.Source(f.name, f.text, f.format)
	document.Upgrade(f.root)
	b.learn(f.root)
	for _, e := range f.root.Children {
		if !isSection(e) {
			if hint := suggest.Hint(e.Name, document.Sections); hint != "" {
				b.report.Add(e.At, "unknown element %q%s", e.Name, hint)
			}
		}
	}
	for _, e := range f.root.All(document.Tree) {
		dropPrelude(e)
		base := path.Base(f.name)
		t := &tree{name: cmp.Or(strings.TrimSpace(e.Get(document.ID)), strings.TrimSuffix(base, path.Ext(base))), file: f, Element: e}
		if first := b.byName[t.name]; first == nil {
			b.trees, b.byName[t.name] = append(b.trees, t), t
		} else if first.file != f || first.Get(document.ID) != e.Get(document.ID) { // else the reader has reported it
			b.report.Add(e.At, "tree %q is defined twice; the first is at %v", t.name, first.At)
		}
	}
}

func isSection(e *document.Element) bool { return e.Is(document.Sections...) }

// infersKeys reports whether a key that the file's trees write needs no declaration.
func (f *file) infersKeys() bool { return f.root.CPP || f.format == document.XML }

// spell returns what the file's format calls something.
func (f *file) spell(inYAML, inXML string) string {
	if f.format == document.XML {
		return inXML
	}
	return `"` + inYAML + `"`
}
