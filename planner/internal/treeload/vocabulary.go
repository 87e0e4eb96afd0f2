package treeload

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// vocabulary is what the names in a tree can stand for.
type vocabulary struct {
	kinds map[string]*bt.Kind // by each folded name and alias
	// params and models are the entries of palettes: for subtrees by name, and for other nodes by folded name.
	params, models map[string]*document.Element
	declared       map[string]bool // the trees of the files at hand
	loaded         func(tree string) ([]bt.Param, bool)
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// builtinPrefix makes a name mean the built-in node, as [bt.Builtin] does.
const builtinPrefix = "Builtin."

func newVocabulary(kinds []bt.Kind) vocabulary {
	v := vocabulary{
		kinds: map[string]*bt.Kind{}, params: map[string]*document.Element{}, models: map[string]*document.Element{},
		declared: map[string]bool{}, loaded: func(string) ([]bt.Param, bool) { return nil, false },
	}
	for i, k := range kinds {
		for _, name := range namesOf(k.Name, k.Aliases) {
			v.kinds[fold(name)] = &kinds[i]
			if k.Builtin || v.kinds[fold(builtinPrefix+name)] == nil {
				v.kinds[fold(builtinPrefix+name)] = &kinds[i]
			}
		}
	}
	return v
}

func namesOf(name string, aliases []string) []string { return append([]string{name}, aliases...) }

// learn adds a file's trees and its palette.
func (v vocabulary) learn(root *document.Element) {
	for _, t := range root.All(document.Tree) {
		v.declared[strings.TrimSpace(t.Get(document.ID))] = true
	}
	for _, model := range root.Entries(document.Palette) {
		if id := strings.TrimSpace(model.Get(document.ID)); model.Is(document.SubTree) {
			v.params[id] = model
		} else {
			v.models[fold(id)] = model
		}
	}
}

// kind returns nil if the node is unknown or a tree. A tree's name comes before a built-in node's.
func (v vocabulary) kind(e *document.Element) *bt.Kind {
	k := v.kinds[fold(*e.Kind())]
	if k != nil && k.Builtin && k.Role != bt.RoleSubtree && v.isTree(strings.TrimSpace(*e.Kind())) {
		return nil
	}
	return k
}

func (v vocabulary) isTree(name string) bool {
	_, loaded := v.loaded(name)
	return loaded || v.declared[name]
}

// callee returns the name of the tree that a node stands for, if there is such a tree.
func (v vocabulary) callee(e *document.Element) string {
	switch {
	case e.Is(document.SubTree):
		return strings.TrimSpace(e.Get(document.ID))
	case v.kind(e) == nil:
		return strings.TrimSpace(*e.Kind())
	}
	return ""
}

func portOf(ports []bt.Port, name string) *bt.Port {
	i := slices.IndexFunc(ports, func(p bt.Port) bool {
		return slices.ContainsFunc(namesOf(p.Name, p.Aliases), func(n string) bool { return fold(n) == fold(name) })
	})
	if i < 0 {
		return nil
	}
	return &ports[i]
}

// nameFirstPort gives its name to the value that follows a node's name. It returns false if the node is unknown.
func (v vocabulary) nameFirstPort(e *document.Element, report *document.Report) bool {
	first := e.Attr(document.FirstPort)
	if first == nil {
		return true
	}
	var name string
	k, model := v.kind(e), v.params[v.callee(e)]
	if model == nil {
		model = v.models[fold(e.Name)]
	}
	params, _ := v.loaded(v.callee(e))
	switch {
	case k == nil && len(params) > 0 && !v.declared[v.callee(e)]:
		name = params[0].Name
	case k == nil && model == nil:
		return false
	case k != nil && len(k.Ports) > 0:
		name = k.Ports[0].Name
	case k == nil && len(model.Ports()) > 0:
		name = model.Ports()[0].Get("name")
	}
	switch {
	case name != "" && e.Attr(name) == nil:
		first.Name = name
		return true
	case name != "":
		report.Add(e.Attr(name).At, "port %q is given twice: it is also the value after %q", name, e.Name)
	case k != nil && k.MinChildren > 0 && len(e.Children) == 0:
		report.Add(first.ValueAt, "the children of %s go in a list: write [%s]", e.Name, first.Value)
		e.Children = []*document.Element{{Name: "AlwaysSuccess", At: e.At}} // so that no child is said to be missing
	default:
		report.Add(first.ValueAt, "%s has no port to take this value", e.Name)
	}
	e.Attrs = e.Without(document.FirstPort)
	return true
}
