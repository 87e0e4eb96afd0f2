package splice

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/internal/engine/editing"
	"github.com/noumiso/noumiso/planner/internal/document"
)

// valueOf returns a node in YAML or JSON, which is a bare name, or a mapping with the name among its keys.
func (f *File) valueOf(e *document.Element) *value {
	name := f.token(e.At)
	if name.entry().key == name {
		return name.parent
	}
	return name
}

// needsBraces reports whether a node cannot be written as a block where it stands.
func (f *File) needsBraces(v *value) bool {
	return v.parent.flow || v.parent.kind == yaml.MappingNode && !f.startsLine(v.start)
}

// bodies returns the mappings that may hold a node's ports and its "do", the preferred one first.
func bodies(head entry) []*value {
	if head.value.isMapping() && !head.value.isVacant() {
		return []*value{head.value, head.key.parent}
	}
	return []*value{head.key.parent}
}

func (f *File) insertItem(parent editing.Path, i int, s snippet) error {
	e := f.element(parent)
	holder, cuts := f.listOf(e, len(parent) == 1)
	if cuts != nil {
		if err := f.splice(cuts...); err != nil {
			return err
		}
		holder, cuts = f.listOf(f.element(parent), len(parent) == 1)
	}
	list := holder.value
	if cuts != nil || !list.isVacant() && (list.kind != yaml.SequenceNode || len(list.entries) != len(e.Children)) {
		return errLayout
	}
	text, comments := f.written(s, holder.key.flow || list.flow && !list.isVacant())
	if list.isVacant() {
		cuts = f.fill(holder, "[]", text)
	} else {
		cuts = f.add(list, i, text)
	}
	if comments != "" {
		at := f.lineStart(cuts[0].start)
		cuts = slices.Insert(cuts, 0, cut{at, at, indent("\n"+comments, f.margin(at))[1:]})
	}
	return f.splice(cuts...)
}

// listOf returns the pair whose value lists the children of a node or a tree, or else the cuts that make one.
func (f *File) listOf(e *document.Element, isTree bool) (entry, []cut) {
	name := f.token(e.At)
	head := name.entry()
	if head.key != name {
		text := f.pair(e.Name, "")
		if f.needsBraces(name) {
			text = "{" + f.pair(e.Name, "[]") + "}"
		}
		return entry{}, []cut{{name.start, name.end, text}}
	}
	holder, places := head, bodies(head)
	if isTree {
		places = places[:len(places)-1]
	}
	for _, body := range places {
		if i := body.find(childrenKey); i >= 0 && (!isTree || len(e.Children) == 0 || f.valueOf(e.Children[0]) != body) {
			holder = body.entries[i]
		}
	}
	switch v := holder.value; {
	case len(e.Children) == 1 && f.valueOf(e.Children[0]) == v && f.needsBraces(v):
		return entry{}, []cut{{v.start, v.start, "["}, {v.end, v.end, "]"}}
	case len(e.Children) == 1 && f.valueOf(e.Children[0]) == v:
		margin := f.padding(v.start)
		return entry{}, []cut{{v.start, v.end, indent(item(dedent(f.text[v.start:v.end], len(margin))), margin)}}
	case len(e.Children) > 0, holder != head, v.isVacant() && (isTree || len(name.parent.entries) == 1):
		return holder, nil
	case len(places) == 0:
		return holder, nil
	}
	body := places[len(places)-1]
	return entry{}, f.add(body, len(body.entries), f.pair(childrenKey, nothing(body.flow, "[]")))
}

func (f *File) removeItem(at editing.Path) error {
	v := f.valueOf(f.element(at))
	cuts := f.drop(v.parent, v.index())
	if v.parent.kind == yaml.MappingNode {
		cuts = []cut{f.assign(v.entry(), nothing(v.parent.flow, "[]"))}
	}
	if err := f.splice(cuts...); err != nil || len(at) == 2 {
		return err
	}
	return f.tidy(at[:len(at)-1])
}

func (f *File) addPort(e *document.Element, p editing.Port) error {
	name := f.token(e.At)
	head := name.entry()
	if head.key != name {
		return f.splice(cut{name.start, name.end, f.write(editing.Node{Kind: e.Name, Ports: []editing.Port{p}}, f.needsBraces(name))})
	}
	node, first := name.parent, f.isFirst(e.Name, p.Name)
	lead := "{" + f.portPair(p, true) + "}"
	if first {
		lead = f.scalar(p.Value, node.flow)
	}
	holdsChildren := head.value.kind == yaml.SequenceNode && len(e.Children) > 0 && f.valueOf(e.Children[0]).parent == head.value
	switch {
	case head.value.isVacant() && (first || len(node.entries) == 1):
		return f.splice(f.assign(head, lead))
	case holdsChildren && node.flow:
		cuts := []cut{{head.colon, head.colon, " " + lead + ", " + f.pair(childrenKey, "")}}
		if !node.bracketed {
			cuts = []cut{{node.start, node.start, "{"}, cuts[0], {node.end, node.end, "}"}}
		}
		return f.splice(cuts...)
	case holdsChildren:
		return f.splice(cut{head.colon, head.colon, " " + lead + "\n" + f.padding(head.start) + f.pair(childrenKey, "")})
	}
	body := bodies(head)[0]
	i := body.find(childrenKey)
	if i < 0 || body == node && i < name.index() {
		i = len(body.entries)
	}
	return f.splice(f.add(body, i, f.portPair(p, body.flow))...)
}

func (f *File) removePort(at editing.Path, a *document.Attr) error {
	key := f.token(a.At)
	cuts := f.drop(key.parent, key.index())
	if a.At == f.element(at).At {
		cuts = []cut{f.assign(key.entry(), nothing(key.flow, "{}"))}
	}
	if err := f.splice(cuts...); err != nil {
		return err
	}
	return f.tidy(at)
}

// tidy takes away what a node no longer needs: an empty "do", a "do" with no ports before it, or a colon.
func (f *File) tidy(at editing.Path) error {
	e := f.element(at)
	if e == nil {
		return errLayout
	}
	name := f.token(e.At)
	head, node := name.entry(), name.parent
	if head.key != name {
		return nil
	}
	for _, body := range bodies(head) {
		if i := body.find(childrenKey); i >= 0 && body.entries[i].key != name && body.entries[i].value.isVacant() {
			if err := f.splice(f.drop(body, i)...); err != nil {
				return err
			}
			return f.tidy(at)
		}
	}
	switch last := node.entries[len(node.entries)-1]; {
	case !head.value.isVacant():
	case len(node.entries) == 1 && f.commentsIn(node.start, node.end) == nil:
		return f.splice(cut{node.start, node.end, f.text[name.start:name.end]})
	case len(node.entries) == 2 && node.find(childrenKey) == 1 && last.value.kind == yaml.SequenceNode && f.commentsIn(head.colon, last.colon) == nil:
		return f.splice(cut{head.colon, last.colon, ""})
	}
	return nil
}
