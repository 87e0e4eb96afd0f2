package bt

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Number is a port's value: a constant, a key or an expression.
type Number interp.Number

// Get returns the value for one agent.
func (n Number) Get(b *blackboard.Board) float64 { return interp.Number(n).Get(b) }

// Fixed returns the value and true if it is the same for every agent, so that it can be checked at load.
func (n Number) Fixed() (float64, bool) { return interp.Number(n).Fixed() }

// Number declares a numeric port.
func (p *Ports) Number(name, fallback, doc string) Number {
	return Number(p.number(newPort(PortNumber, name, fallback, doc)))
}

// AtLeast declares a numeric port, and refuses a constant below least.
func (p *Ports) AtLeast(least float64, name, fallback, doc string) Number {
	return Number(p.between(least, math.Inf(1), newPort(PortNumber, name, fallback, doc)))
}

func (p *Ports) between(least, most float64, port Port) interp.Number {
	n := p.number(port)
	switch v, fixed := n.Fixed(); {
	case fixed && v < least:
		p.check(p.declare(port), fmt.Errorf("%v is less than %v", v, least))
	case fixed && v > most:
		p.check(p.declare(port), fmt.Errorf("%v is more than %v", v, most))
	}
	return n
}

// number makes the node fail on entry if the port reads an agent that is missing.
func (p *Ports) number(port Port) interp.Number {
	n, known := p.numberIfKnown(port)
	if known != nil {
		p.agents.known = append(p.agents.known, known)
	}
	return n
}

func (p *Ports) numberIfKnown(port Port) (n interp.Number, known predicate) {
	// A port in error must not look fixed, or the node would go on to complain about its value.
	broken := interp.Computed(func(*blackboard.Board) float64 { return 0 })
	r := p.source(port)
	if r.text == "" {
		return broken, nil
	}
	if v, ok := parseNumber(r.text); ok {
		return interp.Constant(v), nil
	}
	e, err := p.scope.language().CompileNumber(r.text, p.findKey)
	if !p.check(r, err) {
		return broken, nil
	}
	if len(e.Reads) > 0 || e.Agents.Used {
		p.agents.add(e.Agents)
		p.reads = append(p.reads, e.Reads...)
		return interp.Computed(e.Value), e.Known
	}
	v := e.Value(&blackboard.Board{})
	if math.IsNaN(v) {
		p.check(r, fmt.Errorf("%s is not a number", r.text))
		return broken, nil
	}
	return interp.Constant(v), nil
}

func (p *Ports) seconds(doc string) interp.Number {
	return interp.Number(p.AtLeast(0, "seconds", Required, doc))
}

// milliseconds declares a port in BehaviorTree.CPP's unit, and returns it in seconds.
func (p *Ports) milliseconds(port Port) interp.Number {
	ms := p.between(0, math.Inf(1), port)
	if v, fixed := ms.Fixed(); fixed {
		return interp.Constant(v / 1000)
	}
	return interp.Computed(func(b *blackboard.Board) float64 { return ms.Get(b) / 1000 })
}

func (p *Ports) deviation() interp.Number {
	return interp.Number(p.AtLeast(0, "deviation", "0", "Up to this many seconds are added or subtracted at random."))
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && math.Abs(v) <= math.MaxFloat64
}
