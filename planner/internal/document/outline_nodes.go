package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

const (
	childrenKey = "do"
	// escape starts the key of an attribute whose own name means something else in its place, as in ".do".
	escape = "."
	// textKey holds the text inside an XML element.
	textKey = "$text"
)

func (r *reader) attr(name string, p pair) Attr {
	a := Attr{Name: name, Value: r.text(p.value), At: p.at, ValueAt: r.at(p.value)}
	if p.value.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 {
		a.ValueAt.Column++
	}
	return a
}

// fill adds attributes and children to e.
func (r *reader) fill(e *Element, body []pair) {
	listed := len(e.Children) > 0 && !e.Children[0].IsPort()
	for _, p := range body {
		if p.value.Kind == yaml.SequenceNode && among(p.name, []string{"children", "child", "then", "nodes"}) {
			r.report.Add(p.at, "children go under %q, not %q", childrenKey, p.name)
			p.name = childrenKey
		}
		switch name := strings.TrimPrefix(p.name, escape); {
		case name == "":
			r.report.Add(p.at, "this name is empty")
		case p.name == textKey:
			e.Text = strings.TrimSpace(r.text(p.value))
		case !strings.EqualFold(p.name, childrenKey):
			e.Attrs = append(e.Attrs, r.attr(name, p))
		case listed:
			r.report.Add(p.at, "this is a second list of children; join the two")
		default:
			e.Children, listed = append(e.Children, r.nodes(p.value)...), true
		}
	}
	checkAttrs(e, r.report)
}

func (r *reader) nodes(list *yaml.Node) (nodes []*Element) {
	for _, n := range items(list) {
		switch {
		case n.Kind == yaml.SequenceNode:
			r.report.Add(r.at(n), `a list is not a node; remove a dash, or put "Sequence:" before the list`)
		case n.Kind == yaml.ScalarNode && n.Value != "":
			nodes = append(nodes, &Element{Name: n.Value, At: r.at(n)})
		case len(n.Content) == 0:
			r.report.Add(r.at(n), "a node is missing here")
		default:
			if body := r.pairs(n, "ports"); len(body) > 0 {
				nodes = append(nodes, r.nodeOf(body))
			}
		}
	}
	return nodes
}

func isCapital(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// nodeOf reads a node. Its name is the first key with a capital, or else the first, so that a tool may sort the keys.
func (r *reader) nodeOf(body []pair) *Element {
	i := max(slices.IndexFunc(body, func(p pair) bool { return isCapital(p.name) }), 0)
	head := body[i]
	body = slices.Delete(body, i, i+1)
	e := &Element{Name: head.name, At: head.at}
	switch value := head.value; {
	case head.name == "":
		r.report.Add(head.at, "this name is empty")
	case isEmpty(value):
	case isMapping(value):
		body = append(r.pairs(value, "ports"), body...)
	case value.Kind == yaml.SequenceNode && !isPoint(value):
		e.Children = r.nodes(value)
	case e.Is(Categories...):
		e.Attrs = []Attr{r.attr(ID, head)}
	default:
		e.Attrs = []Attr{r.attr(FirstPort, head)}
	}
	r.fill(e, body)
	return e
}
