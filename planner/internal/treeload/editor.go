package treeload

import (
	"cmp"
	"errors"
	"slices"
	"testing/fstest"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/splice"
)

// editorPart is how the inspector reaches a loader's editor.
type editorPart = hidden.Part[editing.Editor]

// editor is a loader as an editing.Editor.
type editor struct{ *Loader }

func (e editor) Kinds() []bt.Kind { return e.library.Kinds() }

func (e editor) open(name, text string) (*splice.File, error) {
	format, err := document.FormatOf(name)
	if err != nil {
		return nil, err
	}
	v := e.newBatch().vocabulary
	if root := document.Read(name, []byte(text), format, new(document.Report)); root != nil {
		v.learn(root)
	}
	return splice.Open(text, format, v.ports)
}

// ports returns those of a node's kind, or the parameters of the tree that it stands for.
func (v vocabulary) ports(e *document.Element) (ports []bt.Port) {
	if k := v.kind(e); k != nil {
		return k.Ports
	}
	if model := cmp.Or(v.params[v.callee(e)], v.models[fold(e.Name)]); model != nil {
		for _, p := range model.Ports() {
			ports = append(ports, bt.Port{Name: p.Get("name")})
		}
		return ports
	}
	params, _ := v.loaded(v.callee(e))
	for _, p := range params {
		ports = append(ports, bt.Port{Name: p.Name})
	}
	return ports
}

func (e editor) Outline(name, text string) *editing.Outline {
	f, err := e.open(name, text)
	if err != nil {
		return nil
	}
	return f.Outline()
}

func (e editor) Change(name, text string, changes []editing.Change) (editing.Changed, error) {
	f, err := e.open(name, text)
	if err != nil {
		return editing.Changed{}, err
	}
	return f.Change(changes)
}

// Try passes over the mistakes that are elsewhere in the text.
func (e editor) Try(name, text string, at editing.Path, use func(*interp.Tree) error) (err error) {
	b := e.newBatch()
	b.edits = nil
	b.read(fstest.MapFS{name: {Data: []byte(text)}}, name, false)
	e.prepare(b)
	t, node := b.find(e.Outline(name, text), at)
	if node == nil {
		return errors.New("there is no such node")
	}
	d := b.define(t)
	d.Name, d.Root, d.SubtreeOnly = "(preview)", b.describe(node), false
	b.passArguments(t, d.Params)
	hidden.Of(&d).Borrow = func(tree *interp.Tree) { err = use(tree) }
	var subtrees []bt.Definition
	node.Walk(func(below *document.Element) {
		if b.isTree(b.callee(below)) {
			subtrees = b.definitions
		}
	})
	_ = (*boards.Schema)(b.schema).Attempt(func() error {
		b.declare()
		if faults := e.library.Check(append(subtrees, d)...); faults != nil {
			err = faults
		}
		return errUndone
	})
	return err
}

// find goes by position, since loading drops and adds some nodes.
func (b *batch) find(o *editing.Outline, at editing.Path) (in *tree, found *document.Element) {
	if o == nil {
		return nil, nil
	}
	n := editing.Node{Children: o.Trees}
	for _, i := range at {
		if i < 0 || i >= len(n.Children) {
			return nil, nil
		}
		n = n.Children[i]
	}
	for _, t := range b.trees {
		for _, top := range t.Children {
			top.Walk(func(e *document.Element) {
				if found == nil && e.At.Line == n.Line && e.At.Column == n.Column {
					in, found = t, e
				}
			})
		}
	}
	return in, found
}

// passArguments makes the arguments of a tree's first call the defaults of its parameters.
func (b *batch) passArguments(t *tree, params []bt.Param) {
	for _, caller := range slices.Backward(b.trees) {
		caller.Walk(func(e *document.Element) {
			for i, p := range params {
				if b.callee(e) == t.name {
					params[i].Default = cmp.Or(e.Get(p.Name), p.Default)
				}
			}
		})
	}
}
