package splice

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

func (f *File) hasTree(name string) bool {
	return slices.ContainsFunc(f.root.All(document.Tree), func(e *document.Element) bool { return e.Get(document.ID) == name })
}

func (f *File) addTree(name string) error {
	if err := checkName("tree", name, f.hasTree(name)); err != nil {
		return err
	}
	return f.checked(nil, func(n *editing.Node) { n.Children = append(n.Children, editing.Node{Kind: name}) }, func() error {
		if f.format == document.XML {
			i := len(f.root.Children)
			for i > 0 && f.root.Children[i-1].Is(document.Palette) {
				i--
			}
			return f.insertElement(f.root, i, "<"+document.Tree+xmlAttr(document.ID, name)+"/>")
		}
		trees, err := f.section("trees")
		if err != nil {
			return err
		}
		if v := trees.value; len(v.entries) == 1 && !v.flow { // later ones follow the spacing of these two
			return f.splice(cut{f.lineEnd(v.end), f.lineEnd(v.end), "\n\n" + f.margin(v.start) + f.pair(name, "")})
		}
		return f.put(trees, func(flow bool) string { return f.pair(name, nothing(flow, "[]")) })
	})
}

func (f *File) changeTree(c editing.Change) error {
	if len(c.At) != 1 || f.element(c.At) == nil {
		return errPath
	}
	switch c.Op {
	case editing.RenameTree:
		return f.renameTree(c.At, c.Value)
	case editing.RemoveTree:
		return f.checked(nil, func(n *editing.Node) { n.Children = slices.Delete(n.Children, c.At[0], c.At[0]+1) }, func() error {
			if model := f.model(f.element(c.At).Get(document.ID)); model != nil && f.format == document.XML {
				if err := f.removeEntry(model); err != nil {
					return err
				}
			}
			return f.removeEntry(f.element(c.At))
		})
	}
	if err := checkName("parameter", c.Name, false); err != nil {
		return err
	}
	intend := func(n *editing.Node) {
		n.Ports = slices.DeleteFunc(n.Ports, func(p editing.Port) bool { return p.Name == c.Name })
		if c.Op == editing.SetParam {
			n.Ports = append(n.Ports, editing.Port{Name: c.Name, Value: c.Value})
		}
	}
	return f.checked(c.At, intend, func() error {
		switch param := f.param(c.At, c.Name); {
		case c.Op == editing.RemoveParam && param == nil:
			return fmt.Errorf("the tree has no parameter %q", c.Name)
		case c.Op == editing.RemoveParam:
			return f.removeEntry(param)
		case f.format == document.XML:
			return f.setXMLParam(c.At, c.Name, c.Value)
		}
		return f.setParam(c.At, c.Name, c.Value)
	})
}

func (f *File) renameTree(at editing.Path, to string) error {
	from := f.element(at).Get(document.ID)
	if err := checkName("tree", to, f.hasTree(to)); err != nil {
		return err
	}
	err := walk(nil, editing.Node{Children: f.Outline().Trees}, func(at editing.Path, n editing.Node) error {
		switch e := f.element(at); {
		case len(at) == 1:
		case e.Is(document.SubTree) && e.Get(document.ID) == from:
			return f.set(at, document.ID, to)
		case n.Kind == from:
			return f.become(at, to)
		}
		return nil
	})
	if main := f.root.Attr(document.Main); err == nil && main != nil && main.Value == from {
		err = f.setAttr(f.root, main, to)
	}
	if model := f.model(from); err == nil && model != nil && f.format == document.XML {
		err = f.renameEntry(model, document.ID, to)
	}
	if err != nil {
		return err
	}
	return f.renameEntry(f.element(at), document.ID, to)
}

// param returns the declaration of a tree's parameter, or nil.
func (f *File) param(tree editing.Path, name string) *document.Element {
	if model := f.model(f.element(tree).Get(document.ID)); model != nil {
		for _, p := range model.Ports() {
			if p.Get("name") == name {
				return p
			}
		}
	}
	return nil
}

func (f *File) setXMLParam(tree editing.Path, name, value string) error {
	if param := f.param(tree, name); param != nil {
		return f.setXMLAttr(param, param.Attr("default"), "default", value)
	}
	id, text := f.element(tree).Get(document.ID), "<input_port"+xmlAttr("name", name)
	if value != "" {
		text += xmlAttr("default", value)
	}
	if model := f.model(id); model != nil {
		return f.insertElement(model, len(model.Children), text+"/>")
	}
	palette, err := f.xmlSection(document.Palette, len(f.root.Children))
	if err != nil {
		return err
	}
	return f.insertElement(palette, len(palette.Children), "<SubTree"+xmlAttr(document.ID, id)+">\n"+f.step()+text+"/>\n</SubTree>")
}

func (f *File) setParam(tree editing.Path, name, value string) error {
	if cuts := f.makeParams(f.element(tree)); cuts != nil {
		if err := f.splice(cuts...); err != nil {
			return err
		}
	}
	body := f.token(f.element(tree).At).entry().value
	if body.find("params") < 0 {
		return errLayout
	}
	if param := f.param(tree, name); param != nil {
		return f.setField(f.token(param.At).entry(), "default", "default", value)
	}
	params := body.entries[body.find("params")].value
	text := f.pair(name, f.scalar(value, params.flow))
	if value == "" {
		text = f.word(name, true) + ": " + nothing(params.flow, "null")
	}
	return f.splice(f.add(params, len(params.entries), strings.TrimSpace(text))...)
}

// makeParams returns the cuts that give a tree a mapping of "params", if it lacks one.
func (f *File) makeParams(tree *document.Element) []cut {
	head := f.token(tree.At).entry()
	v, params := head.value, f.pair("params", "{}")
	if i := v.find("params"); i >= 0 {
		old := v.entries[i].value
		if old.kind == yaml.MappingNode {
			return nil
		}
		var pairs []string
		for _, e := range old.entries {
			pairs = append(pairs, f.pair(e.value.text, "null"))
		}
		return []cut{f.assign(v.entries[i], "{"+strings.Join(pairs, ", ")+"}")}
	}
	switch isBody := v.isMapping() && !v.isVacant() && (len(tree.Children) == 0 || f.valueOf(tree.Children[0]) != v); {
	case isBody:
		return f.add(v, 0, params)
	case head.key.flow:
		return []cut{{v.start, v.start, "{" + params + ", " + f.pair(childrenKey, "") + " "}, {v.end, v.end, "}"}}
	}
	margin := f.padding(head.start) + f.step()
	return []cut{{head.colon, v.end, "\n" + margin + params + "\n" + margin + f.pair(childrenKey, "") + indent(f.text[head.colon:v.end], f.step())}}
}
