package document

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

var (
	jsonLiteral = regexp.MustCompile(`^(true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)$`)
	// plainLines are those that a YAML block keeps exactly.
	plainLines = regexp.MustCompile(`^[!-~]([ -~]*[!-~])?(\n[!-~]([ -~]*[!-~])?)*\n?$`)
)

func text(s string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	if s == "" || s == "<<" || strings.ContainsAny(s, "\n\u0085\u2028\u2029") && !plainLines.MatchString(s) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// value leaves a number or a bool untagged, to be written without quotes.
func value(s string) *yaml.Node {
	if jsonLiteral.MatchString(s) {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: s}
	}
	return text(s)
}

func mapping(content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

// put adds an entry to a mapping, unless it is an empty collection.
func put(to *yaml.Node, name string, v *yaml.Node) {
	if v.Kind == yaml.ScalarNode || len(v.Content) > 0 {
		to.Content = append(to.Content, text(name), v)
	}
}

// putElement adds an entry that carries an element's comments.
func putElement(to *yaml.Node, name string, e *Element, v *yaml.Node) {
	to.Content = append(to.Content, commented(text(name), e), v)
}

func commented(n *yaml.Node, e *Element) *yaml.Node {
	n.HeadComment = toYAMLComment(e.Before)
	last := n
	if n.Kind == yaml.MappingNode {
		last = n.Content[len(n.Content)-2] // the emitter misplaces a mapping's own
	}
	last.FootComment = toYAMLComment(e.After)
	return n
}

// putRest adds the attributes, text and children of e, but for the attributes that were written elsewhere.
// Reserved are the keys that mean something else in this mapping.
func putRest(to *yaml.Node, e *Element, attrs []Attr, children []*Element, reserved ...string) *yaml.Node {
	for _, a := range attrs {
		if among(a.Name, reserved) || among(a.Name, []string{childrenKey, textKey}) || strings.HasPrefix(a.Name, escape) {
			a.Name = escape + a.Name
		}
		put(to, a.Name, value(a.Value))
	}
	if e.Text != "" && !slices.Contains(reserved, "doc") {
		put(to, textKey, text(e.Text))
	}
	put(to, childrenKey, nodeList(children))
	return to
}

// shorten turns a mapping that holds only its chief attribute into that value.
func shorten(m *yaml.Node, chief string) *yaml.Node {
	if len(m.Content) == 2 && m.Content[0].Value == chief {
		return m.Content[1]
	}
	return m
}

// outline arranges a file as YAML and JSON have it.
func outline(root *Element) *yaml.Node {
	top := mapping(text("version"), value(Version))
	if main := root.Attr(Main); main != nil {
		put(top, "main", text(main.Value))
	}
	extras := root.Without(Main)
	if root.Get(XMLVersion) == "4" && !root.CPP {
		extras = root.Without(Main, XMLVersion)
	}
	others := slices.DeleteFunc(slices.Clone(root.Children), func(e *Element) bool { return e.Is(Sections...) })
	put(top, "xml", putRest(mapping(), root, extras, others))

	includes := &yaml.Node{Kind: yaml.SequenceNode}
	for _, e := range root.All(Include) {
		includes.Content = append(includes.Content, commented(shorten(putRest(mapping(), e, e.Attrs, e.Children), "path"), e))
	}
	put(top, "include", includes)

	keys := mapping()
	for _, e := range root.Entries(Keys) {
		putElement(keys, e.Get("name"), e, shorten(putRest(mapping(), e, e.Without("name"), e.Children), "type"))
	}
	putSection(top, "keys", root.All(Keys), keys)

	trees, models, params := mapping(), mapping(), paramsOf(root)
	for _, e := range root.All(Tree) {
		putElement(trees, e.Get(ID), e, treeOutline(e, params[e.Get(ID)]))
	}
	put(top, "trees", trees)
	for _, e := range root.Entries(Palette) {
		if params[e.Get(ID)] != e {
			putElement(models, e.Get(ID), e, modelOutline(e))
		}
	}
	putSection(top, "nodes", root.All(Palette), models)
	return &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{top}, HeadComment: toYAMLComment(root.Before), FootComment: toYAMLComment(root.After)}
}

func putSection(top *yaml.Node, name string, sections []*Element, entries *yaml.Node) {
	var all Element
	for _, s := range sections {
		all.Before, all.After = append(all.Before, s.Before...), append(all.After, s.After...)
	}
	if len(entries.Content)+len(all.Before)+len(all.After) > 0 {
		putElement(top, name, &all, entries)
	}
}

// paramsOf finds the entries of the palette that only list the parameters of a tree in the same file.
func paramsOf(root *Element) map[string]*Element {
	params := map[string]*Element{}
	for _, tree := range root.All(Tree) {
		params[tree.Get(ID)] = nil
	}
	for _, e := range root.Entries(Palette) {
		_, isTree := params[e.Get(ID)]
		plain := len(e.Attrs) == 1 && e.Text == "" && len(e.Before)+len(e.After) == 0
		if isTree && plain && e.Name == SubTree && len(e.Children) > 0 && len(e.Ports()) == len(e.Children) {
			params[e.Get(ID)] = e
		}
	}
	return params
}

func treeOutline(tree, params *Element) *yaml.Node {
	body, nodes := mapping(), nodeList(tree.Children)
	if params != nil {
		put(body, "params", portsOutline(params, "default"))
	}
	extras := tree.Without(ID)
	if former := tree.Attr(Formerly); former != nil && former.Name == Formerly {
		put(body, Formerly, text(former.Value))
		extras = tree.Without(ID, Formerly)
	}
	put(body, "xml", putRest(mapping(), tree, extras, nil))
	if len(body.Content) > 0 {
		put(body, childrenKey, nodes)
		return body
	}
	if len(tree.Children) != 1 {
		return nodes
	}
	// One node needs no dash, unless a key of it would be taken for the tree's.
	only := tree.Children[0]
	if only.Is("params", "xml", Formerly, childrenKey) || only.Attr("params") != nil || only.Attr(Formerly) != nil || only.Attr("xml") != nil || nodes.Content[0].Kind != yaml.MappingNode {
		return nodes
	}
	return nodes.Content[0]
}

func modelOutline(model *Element) *yaml.Node {
	body := mapping(text("kind"), text(model.Name))
	others := slices.DeleteFunc(slices.Clone(model.Children), (*Element).IsPort)
	put(body, "ports", portsOutline(model, "type"))
	return shorten(putRest(body, model, model.Without(ID), others, "kind", "ports"), "kind")
}

func portsOutline(model *Element, chief string) *yaml.Node {
	ports := mapping()
	for _, port := range model.Ports() {
		body := mapping()
		if direction := directions[strings.ToLower(port.Name)]; direction != "input" {
			put(body, "direction", text(direction))
		}
		putRest(body, port, port.Without("name"), port.Children, "direction", "doc")
		if port.Text != "" {
			put(body, "doc", text(port.Text))
		}
		putElement(ports, port.Get("name"), port, shorten(body, chief))
	}
	return ports
}

func nodeList(nodes []*Element) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, e := range nodes {
		list.Content = append(list.Content, commented(nodeOutline(e), e))
	}
	return list
}

func nodeOutline(e *Element) *yaml.Node {
	chief := FirstPort
	if e.Is(Categories...) {
		chief = ID
	}
	rest := e.Without(chief)
	switch first := e.Attr(chief); {
	case first != nil:
		beside := putRest(mapping(text(e.Name), value(first.Value)), e, rest, e.Children)
		for i := 2; i < len(beside.Content) && !isCapital(e.Name); i += 2 {
			// A port with a capital would be taken for the name.
			if key := beside.Content[i]; isCapital(key.Value) {
				key.Value = escape + key.Value
			}
		}
		return beside
	case len(rest) > 0 || e.Text != "":
		return mapping(text(e.Name), putRest(mapping(), e, rest, e.Children))
	case len(e.Children) > 0:
		return mapping(text(e.Name), nodeList(e.Children))
	}
	return text(e.Name)
}
