package splice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

func split(at editing.Path) (parent editing.Path, index int) { return at[:len(at)-1], at[len(at)-1] }

func below(at editing.Path, index int) editing.Path { return append(slices.Clone(at), index) }

func (f *File) insert(at editing.Path, s snippet) error {
	if len(at) < 2 {
		return errPath
	}
	parent, i := split(at)
	if e := f.element(parent); e == nil || i < 0 || i > len(e.Children) {
		return errPath
	}
	return f.checked(parent, func(n *editing.Node) { n.Children = slices.Insert(n.Children, i, s.Node) }, func() error {
		if f.format == document.XML {
			text, _ := f.written(s, false)
			return f.insertElement(f.element(parent), i, text)
		}
		return f.insertItem(parent, i, s)
	})
}

func (f *File) remove(at editing.Path) error {
	parent, i := split(at)
	return f.checked(parent, func(n *editing.Node) { n.Children = slices.Delete(n.Children, i, i+1) }, func() error {
		if f.format == document.XML {
			return f.removeElement(f.element(parent), f.element(at))
		}
		return f.removeItem(at)
	})
}

// move returns where the node comes to be.
func (f *File) move(from, to editing.Path) (editing.Path, error) {
	parent, i := split(from)
	to = slices.Clone(to)
	if len(to) >= len(from) && slices.Equal(to[:len(parent)], parent) {
		if len(to) > len(from) && to[len(parent)] == i {
			return nil, errors.New("a node cannot be moved into itself")
		}
		if to[len(parent)] > i {
			to[len(parent)]--
		}
	}
	if slices.Equal(from, to) {
		return to, nil
	}
	s := f.take(from)
	if err := f.remove(from); err != nil {
		return nil, err
	}
	return to, f.insert(to, s)
}

// wrap leaves the comment above the node where it is, since it is about the whole branch.
func (f *File) wrap(at editing.Path, wrapper editing.Node) error {
	s := f.take(at)
	s.above = ""
	err := f.checked(at, func(n *editing.Node) { *n = wrapper }, func() error {
		if f.format == document.XML {
			t := f.tagOf(f.element(at))
			return f.splice(cut{t.start, t.end + len(s.beside), indent(f.writeXML(wrapper), f.margin(t.start))})
		}
		v := f.valueOf(f.element(at))
		end := v.end
		if v.parent.flow {
			s.beside, s.inside = "", f.commentsIn(v.start, v.end)
		} else {
			end += len(s.beside)
		}
		return f.splice(cut{v.start, end, indent(f.write(wrapper, f.needsBraces(v)), f.padding(v.start))})
	})
	if err != nil {
		return err
	}
	return f.insert(below(at, len(wrapper.Children)), s)
}

func (f *File) unwrap(at editing.Path) error {
	parent, i := split(at)
	for k := range slices.Backward(f.element(at).Children) {
		s := f.take(below(at, k))
		if k == 0 {
			s.above = f.take(at).above + s.above
		}
		if err := f.insert(below(parent, i+1), s); err != nil {
			return err
		}
	}
	return f.remove(at)
}

// become keeps the node's children, and those of its ports that the new kind has too.
func (f *File) become(at editing.Path, kind string) error {
	var kept []editing.Port
	old := &document.Element{Name: *f.element(at).Kind()}
	for _, p := range f.take(at).Ports {
		has := f.port(&document.Element{Name: kind}, p.Name).Doc != "" || f.port(old, p.Name).Doc == "" && !old.Is(document.SubTree)
		if has && f.isFirst(kind, p.Name) == f.isFirst(old.Name, p.Name) {
			continue
		}
		if has {
			kept = append(kept, p)
		}
		if err := f.set(at, p.Name, ""); err != nil {
			return err
		}
	}
	err := f.checked(at, func(n *editing.Node) { n.Kind = kind }, func() error {
		e := f.element(at)
		switch {
		case e.Kind() != &e.Name:
			return f.setAttr(e, e.Attr(document.ID), kind)
		case f.format == document.XML:
			return f.renameElement(e, kind)
		}
		name := f.token(e.At)
		return f.splice(cut{name.start, name.end, f.word(kind, name.flow)})
	})
	for _, p := range kept {
		if err == nil {
			err = f.set(at, p.Name, p.Value)
		}
	}
	return err
}

func (f *File) set(at editing.Path, port, value string) error {
	if !document.IsIdentifier(port) && f.attr(f.element(at), port) == nil {
		return fmt.Errorf("%q cannot be the name of a port", port)
	}
	intend := func(n *editing.Node) {
		n.Ports = slices.DeleteFunc(n.Ports, func(p editing.Port) bool { return strings.EqualFold(p.Name, port) })
		if value != "" {
			n.Ports = append(n.Ports, editing.Port{Name: port, Value: value})
		}
	}
	return f.checked(at, intend, func() error {
		e := f.element(at)
		switch a := f.attr(e, port); {
		case a == nil && value == "", a != nil && a.Value == value && value != "":
			return nil
		case f.format == document.XML:
			return f.setXMLAttr(e, a, port, value)
		case a == nil:
			return f.addPort(e, editing.Port{Name: port, Value: value})
		case value == "":
			return f.removePort(at, a)
		default:
			return f.setAttr(e, a, value)
		}
	})
}

// setAttr changes the value of an attribute that is there.
func (f *File) setAttr(e *document.Element, a *document.Attr, value string) error {
	if f.format == document.XML {
		return f.setXMLAttr(e, a, a.Name, value)
	}
	key := f.token(a.At)
	return f.splice(f.assign(key.entry(), f.scalar(value, key.flow)))
}
