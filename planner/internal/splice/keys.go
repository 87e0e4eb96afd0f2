package splice

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

func (f *File) key(name string) *document.Element {
	for _, e := range f.root.Entries(document.Keys) {
		if e.Get("name") == name {
			return e
		}
	}
	return nil
}

func checkName(of, name string, taken bool) error {
	switch {
	case !document.IsIdentifier(name):
		return fmt.Errorf("the name of a %s is letters, digits and underscores, and starts with no digit", of)
	case taken:
		return fmt.Errorf("there is a %s %q already", of, name)
	}
	return nil
}

// section returns the pair at the top of YAML or JSON with that key. If there is none, it adds one before the trees.
func (f *File) section(name string) (entry, error) {
	if f.top.find(name) < 0 {
		i := f.top.find("trees")
		if i < 0 {
			i = len(f.top.entries)
		}
		if err := f.splice(f.add(f.top, i, f.pair(name, nothing(f.top.flow, "{}")))...); err != nil {
			return entry{}, err
		}
	}
	return f.top.entries[f.top.find(name)], nil
}

func (f *File) addKey(name, typ string) error {
	if err := checkName("key", name, false); err != nil {
		return err
	}
	if f.format == document.XML {
		keys, err := f.xmlSection(document.Keys, 0)
		if err != nil {
			return err
		}
		return f.insertElement(keys, len(keys.Children), "<"+document.Key+xmlAttr("name", name)+xmlAttr("type", typ)+"/>")
	}
	keys, err := f.section("keys")
	if err != nil {
		return err
	}
	return f.put(keys, func(flow bool) string { return f.pair(name, f.word(typ, flow)) })
}

func (f *File) setKey(name, field, value string) error {
	switch e := f.key(name); {
	case e == nil && field == "type":
		return f.addKey(name, value)
	case e == nil:
		return fmt.Errorf("the file has no key %q", name)
	case !document.IsIdentifier(field) || field == "name":
		return fmt.Errorf("a key has no field %q", field)
	case f.format == document.XML:
		return f.setXMLAttr(e, e.Attr(field), field, value)
	default:
		return f.setField(f.token(e.At).entry(), "type", field, value)
	}
}

// setField sets a field of a pair whose value is a mapping, or a lone value that stands for its chief field.
func (f *File) setField(e entry, chief, field, value string) error {
	written := func(flow bool) string {
		if value == "" || field != "values" && field != document.Formerly {
			return f.scalar(value, flow)
		}
		words := strings.Split(value, ",")
		for i, word := range words {
			words[i] = f.word(strings.TrimSpace(word), true)
		}
		return "[" + strings.Join(words, ", ") + "]"
	}
	v := e.value
	switch i := v.find(field); {
	case v.kind == yaml.AliasNode:
		return errLayout
	case !v.isMapping() && field == chief && value == "":
		return f.splice(f.assign(e, nothing(f.format == document.JSON, "null")))
	case !v.isMapping() && field == chief:
		return f.splice(f.assign(e, written(v.flow)))
	case value == "" && (!v.isMapping() || i < 0):
		return nil
	case v.isVacant():
		return f.splice(f.assign(e, "{"+f.pair(field, written(true))+"}"))
	case !v.isMapping():
		return f.splice(f.assign(e, "{"+f.pair(chief, f.scalar(v.text, true))+", "+f.pair(field, written(true))+"}"))
	case i < 0:
		return f.splice(f.add(v, len(v.entries), f.pair(field, written(v.flow)))...)
	case value != "":
		return f.splice(f.assign(v.entries[i], written(v.flow)))
	case len(v.entries) == 2 && v.find(chief) == 1-i && v.bracketed && f.commentsIn(v.start, v.end) == nil:
		rest := v.entries[1-i].value
		return f.splice(f.assign(e, f.text[rest.start:rest.end]))
	default:
		return f.splice(f.drop(v, i)...)
	}
}

// removeEntry removes a key, a tree or a parameter from whichever element holds it.
func (f *File) removeEntry(e *document.Element) (err error) {
	if f.format != document.XML {
		name := f.token(e.At)
		return f.splice(f.drop(name.parent, name.index())...)
	}
	f.root.Walk(func(parent *document.Element) {
		if slices.Contains(parent.Children, e) {
			err = f.removeElement(parent, e)
		}
	})
	return err
}

// renameEntry renames a key or a tree, which XML names by an attribute.
func (f *File) renameEntry(e *document.Element, attr, to string) error {
	if f.format == document.XML {
		return f.setXMLAttr(e, e.Attr(attr), attr, to)
	}
	name := f.token(e.At)
	return f.splice(cut{name.start, name.end, f.word(to, name.flow)})
}

func (f *File) removeKey(name string) error {
	if f.key(name) == nil {
		return fmt.Errorf("the file has no key %q", name)
	}
	return f.removeEntry(f.key(name))
}

func (f *File) renameKey(from, to string) error {
	if f.key(from) == nil {
		return fmt.Errorf("the file has no key %q", from)
	}
	if err := checkName("key", to, f.key(to) != nil); err != nil {
		return err
	}
	if err := f.renameEntry(f.key(from), "name", to); err != nil {
		return err
	}
	for i, tree := range f.Outline().Trees {
		if slices.ContainsFunc(tree.Ports, func(param editing.Port) bool { return param.Name == from }) {
			continue
		}
		err := walk(editing.Path{i}, tree, func(at editing.Path, n editing.Node) (err error) {
			for _, p := range n.Ports {
				renamed := expression.Substitute(p.Value, func(word string) (string, bool) { return to, word == from })
				if err == nil && renamed != p.Value && f.takesKeys(f.element(at), p) {
					err = f.set(at, p.Name, renamed)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// takesKeys reports whether a word in a port could be a key, and is not a choice or a label that is spelled alike.
func (f *File) takesKeys(e *document.Element, p editing.Port) bool {
	port := f.port(e, p.Name)
	argument := e.Is(document.SubTree) && !slices.Contains([]string{document.ID, "name", "_description"}, port.Name)
	return port.Type != bt.PortChoice && (port.Type != bt.PortText || argument || strings.HasPrefix(p.Value, "{"))
}

// walk visits the nodes below one.
func walk(at editing.Path, n editing.Node, visit func(editing.Path, editing.Node) error) error {
	for i, child := range n.Children {
		if err := visit(below(at, i), child); err != nil {
			return err
		}
		if err := walk(below(at, i), child, visit); err != nil {
			return err
		}
	}
	return nil
}
