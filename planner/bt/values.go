package bt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// Text declares a port that holds the same text for every agent.
func (p *Ports) Text(name, fallback, doc string) string {
	return p.text(newPort(PortText, name, fallback, doc))
}

func (p *Ports) text(port Port) string {
	r := p.word(port)
	if _, err := p.schema.Lookup(unbrace(r.text)); braced(r.text) && err == nil {
		p.check(r, fmt.Errorf("it takes the same text for every agent, so it cannot read %s", r.written))
	}
	return r.text
}

// Name declares a port that takes a word, or in braces a key that holds one, which is then not zero.
func (p *Ports) Name(name string, required bool, doc string) (blackboard.Name, blackboard.Key[blackboard.Name]) {
	r := p.word(Port{Name: name, Type: PortText, Required: required, Doc: doc})
	if !braced(r.text) {
		return blackboard.NameOf(r.text), blackboard.Key[blackboard.Name]{}
	}
	slot := p.lookUp(r)
	if slot.IsZero() {
		return 0, blackboard.Key[blackboard.Name]{}
	}
	key, err := blackboard.As[blackboard.Name](slot)
	p.check(r, err)
	return 0, key
}

// Choice declares a port that names one of the choices, and returns its index. The first is the default.
func (p *Ports) Choice(name string, choices []string, doc string) int {
	return p.choice(Port{Name: name, Type: PortChoice, Default: choices[0], Choices: choices, Doc: doc})
}

func (p *Ports) choice(port Port) int {
	r := p.word(port)
	i := slices.IndexFunc(port.Choices, func(c string) bool { return sameName(c, r.text) })
	if i < 0 && r.text != "" {
		p.check(r, fmt.Errorf("%q is not one of %s", r.text, strings.Join(port.Choices, ", ")))
	}
	return max(i, 0)
}

// Flag declares a port that is true or false, the same for every agent.
func (p *Ports) Flag(name string, fallback bool, doc string) bool {
	return p.flag(newPort(PortFlag, name, strconv.FormatBool(fallback), doc))
}

func (p *Ports) flag(port Port) bool {
	r := p.word(port)
	v, err := strconv.ParseBool(fold(r.text))
	if err != nil && r.text != "" {
		p.check(r, fmt.Errorf("%q is not true or false", r.text))
	}
	return v
}

// Key declares a port that names a key, which the node may read or write.
func Key[T blackboard.Value](p *Ports, name, doc string) blackboard.Key[T] {
	return blackboard.Key[T]{Slot: p.key(blackboard.TypeOf[T](), name, doc)}
}

// OptionalKey is [Key] for a port that may be left out, when the result is zero.
func OptionalKey[T blackboard.Value](p *Ports, name, doc string) blackboard.Key[T] {
	return blackboard.Key[T]{Slot: p.slot(Port{Name: name, Type: PortKey, Key: blackboard.TypeOf[T](), Doc: doc})}
}

// Points declares a port that names a list of points.
func (p *Ports) Points(name, doc string) blackboard.Points {
	return blackboard.Points{Slot: p.key(blackboard.TypePoints, name, doc)}
}

// Event declares a port that names an event.
func (p *Ports) Event(name, doc string) blackboard.Event {
	return blackboard.Event{Slot: p.key(blackboard.TypeEvent, name, doc)}
}

func (p *Ports) key(t blackboard.Type, name, doc string) blackboard.Slot {
	return p.slot(Port{Name: name, Type: PortKey, Key: t, Required: true, Doc: doc})
}

func (p *Ports) slot(port Port) blackboard.Slot {
	r := p.word(port)
	slot := p.lookUp(r)
	if !slot.IsZero() && port.Key != 0 && slot.Type() != port.Key {
		p.check(r, fmt.Errorf("key %q has type %v, not %v", slot.Name(), slot.Type(), port.Key))
		return blackboard.Slot{}
	}
	return slot
}

// lookUp returns the key that a port names, or the zero Slot.
func (p *Ports) lookUp(r *reading) blackboard.Slot {
	if r.text == "" {
		return blackboard.Slot{}
	}
	slot, err := p.findKey(strings.TrimPrefix(unbrace(r.text), "@"))
	if p.check(r, err) {
		p.reads = append(p.reads, slot)
	}
	return slot
}

type predicate = func(*blackboard.Board) bool

func (p *Ports) condition(port Port) predicate { return p.compileCondition(p.source(port)) }

func (p *Ports) compileCondition(r *reading) predicate {
	if r.text == "" {
		return nil
	}
	c, err := p.scope.language().CompileCondition(r.text, p.findKey)
	p.check(r, err)
	p.reads = append(p.reads, c.Reads...)
	p.agents.add(c.Agents)
	return c.Holds
}

func (p *Ports) script(port Port) func(*blackboard.Board) { return p.compileScript(p.source(port)).Run }

func (p *Ports) compileScript(r *reading) expression.Script {
	if r.text == "" {
		return expression.Script{}
	}
	s, err := p.scope.language().CompileScript(r.text, p.findKey)
	p.check(r, err)
	p.agents.readings = append(p.agents.readings, s.Agents.Readings...)
	return s
}

// operand turns text, a {key} or else a literal of the type of key, into an expression.
func (p *Ports) operand(key blackboard.Slot, text string) string {
	a, ok := p.scope.argument(text, false)
	if !ok {
		a = argument{text, p.scope.expression(unbrace(text))}
	}
	truth, err := strconv.ParseBool(fold(a.text))
	point, isPoint := pointExpression(a.text)
	switch t := key.Type(); {
	case braced(a.text):
	case t == blackboard.TypeName:
		return strconv.Quote(strings.Trim(a.text, `"'`))
	case t == blackboard.TypeBool && err == nil:
		return strconv.FormatBool(truth)
	case t == blackboard.TypeVec && isPoint:
		return point
	case p.scope.isWord(a.text, a.term):
		return strconv.Quote(a.text)
	}
	return "(" + a.term + ")"
}

func pointExpression(text string) (string, bool) {
	point, ok := parsePoint(text)
	return fmt.Sprintf("vec(%v, %v)", point.X, point.Y), ok
}
