package treeload

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/internal/document"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// use is a port that may mention keys, with the arguments of subtrees filled in.
type use struct {
	at     bt.Position
	role   bt.PortType
	key    blackboard.Type // for a PortKey, if it is known
	source string
}

// census lists the uses in XML that the running trees reach.
type census struct {
	*batch
	uses   []use
	budget int // the library refuses what would exceed it
	privacy
	// idleUnsets are the uses of UnsetBlackboard that would do nothing in BehaviorTree.CPP.
	idleUnsets []use
	// probing means that placeholders stand for the literals.
	probing  bool
	literals []passing
}

func (b *batch) takeCensus(probing bool) *census {
	c := &census{batch: b, budget: bt.MaxText, probing: probing}
	for _, t := range b.trees {
		if t.runs {
			c.begin(t)
			c.walk(t, t.Element, c.defaults(t), 0)
		}
	}
	return c
}

// arguments maps the parameters of a subtree to expressions over keys.
type arguments map[string]string

func (c *census) fill(text string, given arguments) string {
	text, _ = unbrace(text)
	text = expression.Substitute(text, func(name string) (string, bool) {
		term, ok := given[name]
		return term, ok
	})
	c.budget -= len(text)
	return text
}

// term makes an expression of a {key} or a literal.
func (c *census) term(text string, given arguments) string {
	inside, braced := unbrace(text)
	_, isArgument := given[inside]
	point, notPoint := parsePoint(inside)
	switch {
	case braced || isArgument:
		return c.fill(inside, given)
	case isNumber(inside) || isBool(inside):
		return fold(inside)
	case notPoint == nil:
		return fmt.Sprintf("vec(%v, %v)", point.X, point.Y)
	}
	return strconv.Quote(inside)
}

func (c *census) walk(t *tree, e *document.Element, given arguments, depth int) {
	c.budget -= 8 + len(e.Attrs)
	if c.budget < 0 || depth > bt.MaxDepth {
		return
	}
	if t.file.infersKeys() && e != t.Element {
		c.note(e, given)
	}
	if callee := c.byName[c.callee(e)]; callee != nil && e != t.Element {
		caller := c.board
		c.board = c.enter(t, e, callee, given)
		c.walk(callee, callee.Element, c.bind(t, e, callee, given), depth+1)
		c.board = caller
	}
	for _, child := range e.Children {
		c.walk(t, child, given, depth+1)
	}
}

// defaults returns the arguments of a tree that runs by itself.
func (c *census) defaults(t *tree) arguments {
	given := arguments{}
	for _, p := range c.paramsOf(t.name) {
		if p.Default != "" {
			given[p.Name] = c.term(p.Default, nil)
		}
	}
	return given
}

// bind returns the arguments of a call.
func (c *census) bind(caller *tree, call *document.Element, callee *tree, outer arguments) arguments {
	inner := arguments{}
	for _, p := range c.paramsOf(callee.name) {
		if p.Default != "" {
			inner[p.Name] = c.argument(passing{caller, call, p.Name, p.Default}, nil)
		}
	}
	if remapsAll(call) {
		maps.Copy(inner, outer)
	}
	for _, a := range call.Without(document.ID, "name") {
		if strings.TrimSpace(a.Value) != "" {
			inner[a.Name] = c.argument(passing{caller, call, a.Name, a.Value}, outer)
		}
	}
	c.budget -= len(inner)
	return inner
}

func (c *census) note(e *document.Element, given arguments) {
	ports := bt.CommonPorts()
	if k := c.kind(e); k != nil {
		ports = append(ports, k.Ports...)
	}
	for _, a := range e.Attrs {
		port := portOf(ports, a.Name)
		if port == nil {
			continue
		}
		if a.Value == "{=}" {
			a.Value = port.Name
		}
		if port.Type == bt.PortCondition || port.Type == bt.PortScript {
			a.Value = expression.CPP.Escape(a.Value)
		}
		u := use{at: a.ValueAt, role: port.Type, key: port.Key, source: c.fill(a.Value, given)}
		key, braced := unbrace(a.Value)
		_, isArgument := given[key]
		isVariable := port.Name == "variable" && strings.HasPrefix(fold(e.Name), "switch")
		if isVariable && !e.Is("Switch") && !braced && !isArgument || c.probing && !mayWrite(e, port, braced) {
			continue // a literal, or a declared key
		}
		if e.Is("UnsetBlackboard") && port.Type == bt.PortKey && (braced || strings.HasPrefix(key, "@") || c.reaches(key, given)) {
			c.idleUnsets = append(c.idleUnsets, u)
		}
		if braced || port.Type != bt.PortText && port.Type != bt.PortChoice && port.Type != bt.PortFlag {
			c.mention(a.ValueAt, key, given)
		}
		switch {
		case e.Is("SetBlackboard") && port.Type == bt.PortKey:
			u.role, u.source = bt.PortScript, u.source+" = "+c.term(e.Get("value"), given)
		case isVariable:
			first, _, _ := strings.Cut(e.Get("cases")+e.Get("case_1"), ",")
			u.role, u.source = bt.PortCondition, u.source+" == "+c.term(first, given)
		case port.Type == bt.PortText && braced && c.writes(e, a.Name):
			u.source = c.fill(key, given)
		case port.Type == bt.PortText || port.Type == bt.PortChoice || port.Type == bt.PortFlag:
			continue
		}
		c.uses = append(c.uses, u)
	}
}

// writes reports whether a palette calls a port an output.
func (c *census) writes(e *document.Element, name string) bool {
	if model := c.models[fold(e.Name)]; model != nil {
		c.budget -= len(model.Children)
		for _, port := range model.Ports() {
			if port.Get("name") == name {
				return !port.Is("input_port")
			}
		}
	}
	return false
}
