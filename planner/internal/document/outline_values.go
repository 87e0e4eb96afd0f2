package document

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// pair is an entry of a mapping.
type pair struct {
	name  string
	at    Position
	value *yaml.Node
}

func (r *reader) at(n *yaml.Node) Position {
	return Position{File: r.name, Line: n.Line, Column: n.Column}
}

func follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isEmpty(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style == 0 && (n.Value == "" || n.Tag == "!!null")
}

// isBraced reports whether n is {key}, which people mean as text and YAML reads as a mapping.
func isBraced(n *yaml.Node) bool {
	if n.Kind != yaml.MappingNode || n.Style&yaml.FlowStyle == 0 || len(n.Content) != 2 {
		return false
	}
	return n.Content[0].Kind == yaml.ScalarNode && isEmpty(n.Content[1]) && n.Content[1].Value == ""
}

func isMapping(n *yaml.Node) bool { return n.Kind == yaml.MappingNode && !isBraced(n) }

var number = regexp.MustCompile(`^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$`)

// isPoint reports whether n is a list of numbers, which cannot be nodes.
func isPoint(n *yaml.Node) bool {
	return n.Kind == yaml.SequenceNode && len(n.Content) > 0 &&
		!slices.ContainsFunc(items(n), func(c *yaml.Node) bool { return c.Style != 0 || !number.MatchString(c.Value) })
}

// items returns the members of a list. Any other value is a list of one.
func items(n *yaml.Node) (list []*yaml.Node) {
	if n.Kind != yaml.SequenceNode && !isEmpty(n) {
		return []*yaml.Node{n}
	}
	for _, item := range n.Content {
		list = append(list, follow(item))
	}
	return list
}

func (r *reader) pairs(n *yaml.Node, of string) (pairs []pair) {
	if n.Kind != yaml.MappingNode {
		if !isEmpty(n) {
			r.report.Add(r.at(n), `expected %s here, each as "name: value" with no dash before it`, of)
		}
		return nil
	}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := follow(n.Content[i]), follow(n.Content[i+1])
		switch {
		case key.Kind != yaml.ScalarNode:
			r.report.Add(r.at(key), "a name is plain text; if this is an expression, put it in quotes")
		case key.Value == "<<" && key.Style == 0:
			r.report.Add(r.at(key), `merging with "<<" is not supported; use a tree with params`)
		case i > 0 && n.Style&yaml.FlowStyle != 0 && isEmpty(value) && !isXMLName(key.Value):
			r.report.Add(r.at(key), "inside { }, a comma ends a value; put the whole value in quotes")
		default:
			pairs = append(pairs, pair{key.Value, r.at(key), value})
		}
	}
	return pairs
}

// take removes the first pair of that name and returns it, or nil.
func take(pairs *[]pair, name string) *pair {
	for i, p := range *pairs {
		if strings.EqualFold(p.name, name) {
			*pairs = slices.Delete(*pairs, i, i+1)
			return &p
		}
	}
	return nil
}

// text returns a value as it was typed. A list is joined with commas, and a list of lists with semicolons.
func (r *reader) text(n *yaml.Node) string {
	switch {
	case isEmpty(n):
		return ""
	case n.Kind == yaml.ScalarNode:
		return n.Value
	case isBraced(n):
		return "{" + n.Content[0].Value + "}"
	case n.Kind == yaml.MappingNode:
		r.report.Add(r.at(n), `expected one value here; children go in a list under %q`, childrenKey)
		return ""
	}
	parts, separator := []string{}, ", "
	for _, item := range items(n) {
		parts = append(parts, r.text(item))
		if item.Kind == yaml.SequenceNode {
			separator = "; "
		}
	}
	return strings.Join(parts, separator)
}
