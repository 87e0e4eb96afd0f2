package bt

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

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
	return p.number(newPort(PortNumber, name, fallback, doc))
}

// AtLeast declares a numeric port, and refuses a constant below least.
func (p *Ports) AtLeast(least float64, name, fallback, doc string) Number {
	return p.between(least, math.Inf(1), newPort(PortNumber, name, fallback, doc))
}

func (p *Ports) between(least, most float64, port Port) Number {
	n := p.number(port)
	switch v, fixed := n.Fixed(); {
	case fixed && v < least:
		p.check(p.declare(port), fmt.Errorf("%v is less than %v", v, least))
	case fixed && v > most:
		p.check(p.declare(port), fmt.Errorf("%v is more than %v", v, most))
	}
	return n
}

func (p *Ports) number(port Port) Number {
	// A port in error must not look fixed, or the node would go on to complain about its value.
	broken := Number{value: func(*blackboard.Board) float64 { return 0 }}
	r := p.source(port)
	if r.text == "" {
		return broken
	}
	if v, ok := parseNumber(r.text); ok {
		return Number{fixed: v}
	}
	e, err := expression.CompileNumber(r.text, p.findKey)
	if !p.check(r, err) {
		return broken
	}
	if len(e.Reads) > 0 {
		p.reads = append(p.reads, e.Reads...)
		return Number{value: e.Value}
	}
	v := e.Value(&blackboard.Board{})
	if math.IsNaN(v) {
		p.check(r, fmt.Errorf("%s is not a number", r.text))
		return broken
	}
	return Number{fixed: v}
}

func (p *Ports) seconds(doc string) Number { return p.AtLeast(0, "seconds", Required, doc) }

// milliseconds declares a port in BehaviorTree.CPP's unit, and returns it in seconds.
func (p *Ports) milliseconds(port Port) Number {
	ms := p.between(0, math.Inf(1), port)
	if v, fixed := ms.Fixed(); fixed {
		return Number{fixed: v / 1000}
	}
	return Number{value: func(b *blackboard.Board) float64 { return ms.value(b) / 1000 }}
}

func (p *Ports) deviation() Number {
	return p.AtLeast(0, "deviation", "0", "The most seconds that are added or taken at random.")
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && math.Abs(v) <= math.MaxFloat64
}
