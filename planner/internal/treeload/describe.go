package treeload

import (
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
)

func (b *batch) define(t *tree) bt.Definition {
	d := bt.Definition{Name: t.name, SubtreeOnly: !t.runs, At: t.At, Params: b.paramsOf(t.name), Formerly: splitList(t.Get(document.Formerly))}
	if t.file.root.CPP {
		*hidden.Of(&d) = interp.FileRules{CPP: true, Undeclared: b.undeclared}
	}
	switch nodes := b.describeAll(t.Children); len(nodes) {
	case 0:
		b.report.Add(t.At, "tree %q has no nodes", t.name)
		d.Root = bt.AlwaysFailure()
	case 1:
		d.Root = nodes[0]
	default:
		d.Root = bt.Sequence(nodes...).At(t.At)
	}
	return d
}

func (b *batch) paramsOf(name string) (params []bt.Param) {
	model := b.params[name]
	if model == nil || tooWide(model, len(model.Children), &b.report) {
		return nil
	}
	for _, port := range model.Ports() {
		params = append(params, bt.Param{Name: strings.TrimSpace(port.Get("name")), Default: port.Get("default")})
	}
	return params
}

func tooWide(e *document.Element, ports int, report *document.Report) bool {
	if ports > maxPorts {
		report.Add(e.At, "%s has more than %d ports", e.Name, maxPorts)
	}
	return ports > maxPorts
}

// describeOperators describes nodes that are in a domain, and so in no tree.
func (b *batch) describeOperators(elements []*document.Element) []bt.Node {
	for _, e := range elements {
		e.Walk(b.normalize)
	}
	return b.describeAll(elements)
}

func (b *batch) describeAll(elements []*document.Element) []bt.Node {
	nodes := make([]bt.Node, len(elements))
	for i, e := range elements {
		nodes[i] = b.describe(e)
	}
	return nodes
}

// normalize gives a node its own name, and each of its ports too.
func (b *batch) normalize(e *document.Element) {
	if tooWide(e, len(e.Attrs), &b.report) {
		e.Name, e.Attrs, e.Children = "AlwaysSuccess", nil, nil
	}
	if kind := e.Kind(); kind != &e.Name {
		e.Name, e.Attrs = *kind, e.Without(document.ID)
	}
	if b.kind(e) == nil {
		rewriteCheck(e)
	}
	if !b.nameFirstPort(e, &b.report) {
		if b.isTree(b.callee(e)) {
			b.report.Add(e.At, "tree %q declares no params, so give this argument by name", e.Name)
		}
		e.Attrs = e.Without(document.FirstPort)
	}
}

func (b *batch) describe(e *document.Element) bt.Node {
	n := bt.Use(e.Name).At(e.At)
	for _, a := range e.Attrs {
		switch a.Name {
		case "name":
			n = n.Label(a.Value)
		case descriptionPort:
			n = n.Describe(a.Value)
		case "_uid", "_fullpath": // BehaviorTree.CPP adds these when it exports a running tree
		default:
			n = n.WithAt(a.Name, a.Value, a.ValueAt)
		}
		b.values.Add(a)
	}
	return n.Then(b.describeAll(e.Children)...)
}

const descriptionPort = "_description"

// rewriteCheck turns a BlackboardCheck of version 3 of the XML into a WhileDoElse, which also tests on every tick.
func rewriteCheck(e *document.Element) {
	if !e.Is("BlackboardCheckInt", "BlackboardCheckDouble", "BlackboardCheckBool", "BlackboardCheckString") {
		return
	}
	operand := func(port string) string {
		text := strings.TrimSpace(e.Get(port))
		if key, braced := unbrace(text); braced {
			return key
		}
		if e.Is("BlackboardCheckString") {
			return strconv.Quote(text)
		}
		return strings.ToLower(text)
	}
	test, otherwise := &document.Element{Name: builtinPrefix + "If", At: e.At}, &document.Element{Name: builtinPrefix + "AlwaysFailure", At: e.At}
	test.Set("condition", operand("value_A")+" == "+operand("value_B"))
	switch fold(e.Get("return_on_mismatch")) {
	case "success":
		otherwise.Name = builtinPrefix + "AlwaysSuccess"
	case "running":
		otherwise.Name = builtinPrefix + "WaitUntil"
		otherwise.Set("condition", "false")
	}
	e.Name, e.Attrs = builtinPrefix+"WhileDoElse", e.Without("value_A", "value_B", "return_on_mismatch")
	e.Children = []*document.Element{test, {Name: builtinPrefix + "Sequence", At: e.At, Children: e.Children}, otherwise}
}

// unbrace returns text without the braces that may mark a key, and whether it had them.
func unbrace(text string) (string, bool) {
	text = strings.TrimSpace(text)
	if len(text) > 1 && text[0] == '{' && text[len(text)-1] == '}' {
		return strings.TrimSpace(text[1 : len(text)-1]), true
	}
	return text, false
}
