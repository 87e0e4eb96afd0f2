package bt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// Ports are the settings of one use of a node. A node declares a port by asking for it, with a name, a default
// and a line of documentation. A port that is missing or wrong is reported by the compiler, and the node never runs.
type Ports struct {
	given        []setting
	declared     []string
	reads        []blackboard.Slot
	scope        expression.Scope
	ancestors    []string
	parallelSafe bool
	report       func(message string)
}

// Required is the default of a port that must be given.
const Required = ""

// Refuse reports a mistake in this use of the node.
func (p *Ports) Refuse(reason string) { p.report(reason) }

// Inside reports whether this use is anywhere below a node of that name.
func (p *Ports) Inside(name string) bool { return slices.Contains(p.ancestors, name) }

// ParallelSafe reports whether the node was defined with the option of that name.
func (p *Ports) ParallelSafe() bool { return p.parallelSafe }

func (p *Ports) need(function bool) {
	if !function {
		p.Refuse("it was defined with a nil function")
	}
}

// text returns a port's text or its default, and false if it has neither.
func (p *Ports) text(name, fallback, _ string) (string, bool) {
	p.declared = append(p.declared, name)
	for _, s := range p.given {
		if text := strings.TrimSpace(s.text); fold(s.name) == fold(name) && text != "" {
			return text, true
		}
	}
	if fallback == Required {
		p.Refuse(fmt.Sprintf("port %q is missing", name))
	}
	return fallback, fallback != Required
}

// check reports err against a port, and returns whether there was none.
func (p *Ports) check(name string, err error) bool {
	if err != nil {
		p.Refuse(fmt.Sprintf("port %q: %v", name, err))
	}
	return err == nil
}

func (p *Ports) refuseUndeclared() {
	for _, s := range p.given {
		if !slices.ContainsFunc(p.declared, func(d string) bool { return fold(d) == fold(s.name) }) {
			p.Refuse(fmt.Sprintf("unknown port %q%s", s.name, suggest.Hint(s.name, p.declared)))
		}
	}
}

// unbrace strips the braces that may mark a key's name.
func unbrace(text string) string {
	if strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") {
		return strings.TrimSpace(text[1 : len(text)-1])
	}
	return text
}

// Choice declares a port that names one of the choices, and returns its index. The first is the default.
func (p *Ports) Choice(name string, choices []string, doc string) int {
	text, _ := p.text(name, choices[0], doc)
	i := slices.IndexFunc(choices, func(c string) bool { return fold(c) == fold(text) })
	if i < 0 {
		p.check(name, fmt.Errorf("%q is not one of %s", text, strings.Join(choices, ", ")))
	}
	return max(i, 0)
}

// Number is a port's value: a constant, a key or an expression.
type Number struct {
	fixed float64
	value func(*blackboard.Board) float64
}

// Get returns the value for one agent.
func (n Number) Get(b *blackboard.Board) float64 {
	if n.value == nil {
		return n.fixed
	}
	return n.value(b)
}

// Fixed returns the value and true if it is the same for every agent, so that it can be checked at load.
func (n Number) Fixed() (float64, bool) { return n.fixed, n.value == nil }

// Number declares a numeric port.
func (p *Ports) Number(name, fallback, doc string) Number {
	// A port in error must not look fixed, or the node would go on to complain about its value.
	broken := Number{value: func(*blackboard.Board) float64 { return 0 }}
	text, ok := p.text(name, fallback, doc)
	if !ok {
		return broken
	}
	if v, ok := parseNumber(text); ok {
		return Number{fixed: v}
	}
	e, err := expression.CompileNumber(unbrace(text), p.scope)
	if !p.check(name, err) {
		return broken
	}
	if len(e.Reads) == 0 {
		return Number{fixed: e.Value(&blackboard.Board{})}
	}
	p.reads = append(p.reads, e.Reads...)
	return Number{value: e.Value}
}

// AtLeast declares a numeric port, and refuses a constant below least.
func (p *Ports) AtLeast(least float64, name, fallback, doc string) Number {
	n := p.Number(name, fallback, doc)
	if v, fixed := n.Fixed(); fixed && !(v >= least) {
		p.check(name, fmt.Errorf("%v is less than %v", v, least))
	}
	return n
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && math.Abs(v) <= math.MaxFloat64
}

// Key declares a port that names a key, which the node may read or write.
func Key[T blackboard.Value](p *Ports, name, doc string) blackboard.Key[T] {
	text, ok := p.text(name, Required, doc)
	if !ok {
		return blackboard.Key[T]{}
	}
	slot, err := p.scope(unbrace(text))
	if !p.check(name, err) {
		return blackboard.Key[T]{}
	}
	key, err := blackboard.As[T](slot)
	p.check(name, err)
	p.reads = append(p.reads, slot)
	return key
}

// Place is a port's value: the agent itself, a fixed point, or a key that holds a point or an entity.
type Place struct {
	self   bool
	fixed  geom.Vec
	point  blackboard.Key[geom.Vec]
	entity blackboard.Key[blackboard.Entity]
}

// Get returns the entity that the place is, or else its point. ok is false if its key is unset.
func (p Place) Get(b *blackboard.Board, self blackboard.Entity) (who blackboard.Entity, at geom.Vec, ok bool) {
	switch {
	case p.self:
		return self, at, true
	case !p.entity.IsZero():
		who = p.entity.Get(b)
		return who, at, who != 0
	case !p.point.IsZero():
		return 0, p.point.Get(b), p.point.IsSet(b)
	}
	return 0, p.fixed, true
}

// Place declares a port that takes "self", a point as "x, y", or a vec or entity key.
func (p *Ports) Place(name, fallback, doc string) (place Place) {
	text, ok := p.text(name, fallback, doc)
	if !ok || fold(text) == "self" {
		return Place{self: true}
	}
	if i := strings.IndexAny(text, ",;"); i >= 0 {
		x, okX := parseNumber(text[:i])
		y, okY := parseNumber(text[i+1:])
		if !okX || !okY {
			p.check(name, fmt.Errorf("%q is not a point such as \"3, 4.5\"", text))
		}
		return Place{fixed: geom.Vec{X: x, Y: y}}
	}
	slot, err := p.scope(unbrace(text))
	if !p.check(name, err) {
		return place
	}
	p.reads = append(p.reads, slot)
	place.point, _ = blackboard.As[geom.Vec](slot)
	place.entity, _ = blackboard.As[blackboard.Entity](slot)
	if place.point.IsZero() && place.entity.IsZero() {
		p.check(name, fmt.Errorf("key %q has type %v, not vec or entity", slot.Name(), slot.Type()))
	}
	return place
}
