package document

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/noumiso/noumiso/internal/suggest"
)

// reader turns the outline that YAML and JSON share into elements.
type reader struct {
	name    string
	report  *Report
	root    *Element
	palette *Element
}

var sectionNames = []string{"version", "main", "include", "keys", "trees", "domains", "nodes", "xml"}

func readOutline(name string, document *yaml.Node, report *Report) *Element {
	if document == nil {
		return nil
	}
	r, top := &reader{name: name, report: report}, document.Content[0]
	if top.Kind != yaml.MappingNode {
		report.Add(r.at(top), `a tree file is a mapping that holds "version: %s" and "trees"`, Version)
		return nil
	}
	sections := r.pairs(top, "sections")
	sorted := looksSorted(sections)
	switch version := take(&sections, "version"); {
	case version == nil:
		report.Add(r.at(top), `the format's version is missing; start the file with "version: %s"`, Version)
	case strings.TrimSuffix(r.text(version.value), ".0") != Version:
		report.Add(r.at(version.value), "this release reads version %s of the format, not %q", Version, version.value.Value)
		return nil
	}
	r.root, r.palette = &Element{Name: Root, At: r.at(top), Sorted: sorted}, &Element{Name: Palette}
	r.root.Set(XMLVersion, "4")
	seen := map[string]bool{"version": true}
	for _, p := range sections {
		if name := strings.ToLower(p.name); seen[name] {
			report.Add(p.at, "%q is given twice", p.name)
		} else {
			seen[name] = true
			r.section(name, p)
		}
	}
	if r.palette.At.Line > 0 || len(r.palette.Children) > 0 {
		r.add(r.palette)
	}
	checkAttrs(r.root, report)
	attachComments(document, r.root)
	return r.root
}

func (r *reader) add(section *Element) { r.root.Children = append(r.root.Children, section) }

func (r *reader) section(name string, p pair) {
	switch name {
	case "$schema": // for editors
	case "main":
		r.root.Attrs = append(r.root.Attrs, r.attr(Main, p))
	case "include":
		for _, item := range items(p.value) {
			r.add(r.entry(&Element{Name: Include, At: r.at(item)}, "path", item))
		}
	case "keys":
		keys := &Element{Name: Keys, At: p.at}
		for _, key := range r.pairs(p.value, "keys") {
			keys.Children = append(keys.Children, r.entry(named(Key, "name", key), "type", key.value))
		}
		r.add(keys)
	case "trees":
		for _, tree := range r.pairs(p.value, "trees") {
			r.add(r.tree(tree))
		}
	case "domains":
		r.root.Domains = r.fields(p.value, "domains")
	case "nodes":
		r.palette.At = p.at
		for _, model := range r.pairs(p.value, "nodes") {
			r.palette.Children = append(r.palette.Children, r.model(model))
		}
	case "xml":
		extras := r.pairs(p.value, "attributes")
		if version := take(&extras, XMLVersion); version != nil {
			r.root.Attrs[0], r.root.CPP = r.attr(XMLVersion, *version), true
		}
		r.fill(r.root, extras)
	default:
		hint := suggest.Hint(name, sectionNames)
		if hint == "" {
			hint = "; the sections are " + strings.Join(sectionNames, ", ")
		}
		r.report.Add(p.at, "unknown section %q%s", p.name, hint)
	}
}

// named starts the element for one entry of a mapping, whose key becomes an attribute.
func named(element, attr string, p pair) *Element {
	e := &Element{Name: element, At: p.at}
	if p.name != "" {
		e.Set(attr, p.name)
	}
	return e
}

// entry fills e from a mapping, or from a lone value that stands for its chief attribute.
func (r *reader) entry(e *Element, chief string, value *yaml.Node) *Element {
	switch {
	case isMapping(value):
		r.fill(e, r.pairs(value, "attributes"))
	case !isEmpty(value):
		e.Attrs = append(e.Attrs, r.attr(chief, pair{at: r.at(value), value: value}))
	}
	return e
}

func (r *reader) tree(p pair) *Element {
	tree := named(Tree, ID, p)
	if !isMapping(p.value) {
		tree.Children = r.nodes(p.value)
		return tree
	}
	body := r.pairs(p.value, "ports")
	if len(body) > 1 && isMapping(body[0].value) && !strings.EqualFold(body[0].name, "params") {
		if hint := suggest.Hint(body[0].name, []string{"params"}); hint != "" {
			r.report.Add(body[0].at, "a tree has no %q%s", body[0].name, hint)
			body[0].name = "params"
		}
	}
	if params := take(&body, "params"); params != nil {
		model := &Element{Name: SubTree, Children: r.ports(params.value, "default")}
		model.Attrs = []Attr{{Name: ID, Value: p.name, At: p.at}}
		r.palette.Children = append(r.palette.Children, model)
	}
	if former := take(&body, Formerly); former != nil {
		tree.Attrs = append(tree.Attrs, r.attr(Formerly, *former))
	}
	if extras := take(&body, "xml"); extras != nil {
		r.fill(tree, r.pairs(extras.value, "attributes"))
	}
	if len(body) == 1 && strings.EqualFold(body[0].name, childrenKey) {
		r.fill(tree, body)
	} else if len(body) > 0 {
		tree.Children = append(tree.Children, r.nodeOf(body))
	}
	return tree
}

func (r *reader) model(p pair) *Element {
	model := named("Action", ID, p)
	if !isMapping(p.value) {
		if !isEmpty(p.value) {
			model.Name = r.text(p.value)
		}
		return model
	}
	body := r.pairs(p.value, "attributes")
	if kind := take(&body, "kind"); kind != nil && !isEmpty(kind.value) {
		model.Name = r.text(kind.value)
	}
	if ports := take(&body, "ports"); ports != nil {
		model.Children = r.ports(ports.value, "type")
	}
	r.fill(model, body)
	return model
}

// ports reads the ports of a palette's entry, or the parameters of a tree. They may be a list of bare names.
func (r *reader) ports(declared *yaml.Node, chief string) (ports []*Element) {
	if declared.Kind == yaml.SequenceNode {
		for _, item := range items(declared) {
			ports = append(ports, named("input_port", "name", pair{name: r.text(item), at: r.at(item)}))
		}
		return ports
	}
	for _, p := range r.pairs(declared, "names") {
		port := named("input_port", "name", p)
		ports = append(ports, port)
		if !isMapping(p.value) {
			r.entry(port, chief, p.value)
			continue
		}
		body := r.pairs(p.value, "attributes")
		if doc := take(&body, "doc"); doc != nil {
			port.Text = strings.TrimSpace(r.text(doc.value))
		}
		if direction := take(&body, "direction"); direction != nil {
			port.Name = strings.ToLower(r.text(direction.value)) + "_port"
			if !port.IsPort() {
				r.report.Add(r.at(direction.value), "a port's direction is input, output or inout")
			}
		}
		r.fill(port, body)
	}
	return ports
}
