package splice

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// Outline returns the keys and the trees.
func (f *File) Outline() *editing.Outline {
	o := &editing.Outline{Main: f.root.Get(document.Main)}
	for _, e := range f.root.Entries(document.Keys) {
		key := heading(e, e.Get("name"))
		for _, a := range e.Without("name") {
			key.Ports = append(key.Ports, editing.Port{Name: strings.ToLower(a.Name), Value: a.Value, Line: a.At.Line, Column: a.At.Column})
		}
		o.Keys = append(o.Keys, key)
	}
	for _, e := range f.root.All(document.Tree) {
		tree := heading(e, e.Get(document.ID))
		if model := f.model(tree.Kind); model != nil {
			for _, p := range model.Ports() {
				tree.Ports = append(tree.Ports, editing.Port{Name: p.Get("name"), Value: p.Get("default"), Line: p.At.Line, Column: p.At.Column})
			}
		}
		tree.Children = f.nodes(e.Children)
		o.Trees = append(o.Trees, tree)
	}
	return o
}

func heading(e *document.Element, name string) editing.Node {
	return editing.Node{Kind: name, Line: e.At.Line, Column: e.At.Column, Comment: strings.Join(e.Before, "\n")}
}

// model returns the entry of the palette that holds a tree's parameters, or nil.
func (f *File) model(tree string) *document.Element {
	for _, e := range f.root.Entries(document.Palette) {
		if e.Is(document.SubTree) && e.Get(document.ID) == tree {
			return e
		}
	}
	return nil
}

func (f *File) nodes(elements []*document.Element) (nodes []editing.Node) {
	for _, e := range elements {
		n := heading(e, *e.Kind())
		for _, a := range givenPorts(e) {
			at := a.At
			if at == e.At {
				at = a.ValueAt
			}
			n.Ports = append(n.Ports, editing.Port{Name: f.port(e, a.Name).Name, Value: a.Value, Line: at.Line, Column: at.Column})
		}
		n.Children = f.nodes(e.Children)
		nodes = append(nodes, n)
	}
	return nodes
}

// givenPorts leaves out the ID of an <Action ID="Open"/>, which is the node's kind.
func givenPorts(e *document.Element) []document.Attr {
	if e.Kind() != &e.Name {
		return e.Without(document.ID)
	}
	return e.Attrs
}

// port returns the one that a name or an alias means. One that is unknown takes any text.
func (f *File) port(e *document.Element, name string) bt.Port {
	ports := f.ports(e)
	if name == document.FirstPort && len(ports) > 0 {
		return ports[0]
	}
	same := func(other string) bool { return strings.EqualFold(name, other) }
	for _, p := range slices.Concat(ports, bt.CommonPorts()) {
		if same(p.Name) || slices.ContainsFunc(p.Aliases, same) {
			return p
		}
	}
	return bt.Port{Name: name}
}

// attr returns the attribute that gives a port, or nil.
func (f *File) attr(e *document.Element, port string) *document.Attr {
	for _, a := range givenPorts(e) {
		if strings.EqualFold(f.port(e, a.Name).Name, port) {
			return &a
		}
	}
	return nil
}

// isFirst reports whether a port's value may stand straight after the name of a kind.
func (f *File) isFirst(kind, port string) bool {
	return strings.EqualFold(f.port(&document.Element{Name: kind}, document.FirstPort).Name, port)
}
