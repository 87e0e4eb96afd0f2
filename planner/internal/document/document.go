// Package document reads and writes tree files in YAML, JSON and the XML of BehaviorTree.CPP.
//
// All three formats share one model, which has the shape of the XML and knows no node by name. So a file passes
// from any format to any other with all that it holds, whether or not a game could run it.
package document

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
)

// Limits on one file.
const (
	MaxSize = 4 << 20
	// MaxDepth is how deep the nodes of a tree may nest.
	MaxDepth = bt.MaxDepth
	// maxValues bounds the elements and attributes of XML, and the values of YAML with its aliases expanded.
	maxValues = 1 << 19
)

// Version is that of the YAML and JSON format.
const Version = "1"

// The names of the elements and attributes that give a file its structure.
const (
	Root    = "root"
	Include = "include"
	Keys    = "Keys"
	Key     = "Key"
	Tree    = "BehaviorTree"
	Palette = "TreeNodesModel"
	SubTree = "SubTree"

	ID         = "ID"
	Main       = "main_tree_to_execute"
	XMLVersion = "BTCPP_format"
	// Formerly lists the former names of a tree or a key.
	Formerly = "formerly"
	// FirstPort is the name of the value that YAML and JSON put straight after a node's name.
	FirstPort = ""
)

// Sections are the children of the root that mean something. Others are only carried along.
var Sections = []string{Include, Keys, Tree, Palette}

// Categories are the kinds of entry in a palette. In a tree, such an element names its real node by ID.
var Categories = []string{"Action", "Condition", "Control", "Decorator", SubTree, subTreePlus}

// Element is the root of a file, a section, a node or an entry of a palette.
type Element struct {
	Name     string
	At       Position
	Attrs    []Attr
	Children []*Element
	Text     string
	// Before and After are lines of comment.
	Before, After []string
	// Domains are those of a root.
	Domains []Field
	// CPP means that a root is XML, or was converted from it, and so follows the rules of BehaviorTree.CPP.
	CPP bool
	// Doubtful means that a root follows those rules, but that the first release's converter may have written it.
	Doubtful bool
	// Sorted means that a root's file seems to have had its keys sorted by a program.
	Sorted bool
}

// Attr is an attribute, which for a node is a port.
type Attr struct {
	Name, Value string
	// ValueAt is where the first character of the value is.
	At, ValueAt Position
}

// Is reports whether the element has one of the names, whatever its case.
func (e *Element) Is(names ...string) bool { return among(e.Name, names) }

func among(name string, names []string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// Attr returns the attribute of that name, or nil. Case only decides between two, such as "ID" and a port "id".
func (e *Element) Attr(name string) *Attr {
	i := slices.IndexFunc(e.Attrs, func(a Attr) bool { return a.Name == name })
	if i < 0 {
		i = slices.IndexFunc(e.Attrs, func(a Attr) bool { return strings.EqualFold(a.Name, name) })
	}
	if i < 0 {
		return nil
	}
	return &e.Attrs[i]
}

// Get returns the value of an attribute, or "".
func (e *Element) Get(name string) string {
	if a := e.Attr(name); a != nil {
		return a.Value
	}
	return ""
}

// Set adds an attribute or changes its value.
func (e *Element) Set(name, value string) {
	if a := e.Attr(name); a != nil {
		a.Value = value
		return
	}
	e.Attrs = append(e.Attrs, Attr{Name: name, Value: value, At: e.At, ValueAt: e.At})
}

// Without returns the attributes but those named.
func (e *Element) Without(names ...string) []Attr {
	attrs := slices.Clone(e.Attrs)
	for _, name := range names {
		if found := e.Attr(name); found != nil {
			attrs = slices.DeleteFunc(attrs, func(a Attr) bool { return a.Name == found.Name })
		}
	}
	return attrs
}

// All returns the children of that name.
func (e *Element) All(name string) []*Element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(c *Element) bool { return !c.Is(name) })
}

// Entries returns the children of all sections of that name.
func (e *Element) Entries(section string) (entries []*Element) {
	for _, s := range e.All(section) {
		entries = append(entries, s.Children...)
	}
	return entries
}

// Walk visits e and all below it, parents first.
func (e *Element) Walk(visit func(*Element)) {
	visit(e)
	for _, child := range e.Children {
		child.Walk(visit)
	}
}

// WalkNodes visits every node of every tree of a file.
func (e *Element) WalkNodes(visit func(*Element)) {
	for _, top := range e.Entries(Tree) {
		top.Walk(visit)
	}
}
