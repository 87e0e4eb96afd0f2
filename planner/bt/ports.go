package bt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// Ports are the settings of one use of a node. A node declares a port by asking for it, with a name, a default
// and a line of documentation. A port that is missing or wrong is reported by the compiler, and the node never runs.
// For a port that names a key, see the function [Key].
type Ports struct {
	portsView //lint:ignore U1000 hidden.Of reaches it
	node      Node
	tree      string
	schema    *blackboard.Schema
	scope     *scope
	ancestors []string
	under     interp.Op // the composite above, looking through decorators
	detached  bool      // in a subtree that no tree uses, so what lies above is unknown
	report    func(Error)

	parallelSafe bool
	shown        *trace.Node // unless nil, gets a copy of the outline

	readings    []*reading
	reads       []blackboard.Slot
	named       []blackboard.Slot // all the reads that have been taken
	agents      agentReads
	least, most int // children
	unknownKey  string
	unsound     bool // a port could not be read
	unsure      bool // Inside has answered without knowing
}

// reading is a declared port and what it holds.
type reading struct {
	Port
	at      Position
	given   bool
	written string // as given, or else the default
	text    string // with the subtree's arguments filled in
}

// Required is the default of a port that must be given.
const Required = ""

func newPort(t PortType, name, fallback, doc string) Port {
	return Port{Name: name, Type: t, Required: fallback == Required, Default: fallback, Doc: doc}
}

// Refuse reports a mistake in this use of the node.
func (p *Ports) Refuse(reason string) {
	if !p.unsure {
		p.refuseAt(p.node.at, reason)
	}
}

func (p *Ports) refuseAt(at Position, reason string) {
	p.report(Error{At: cmp.Or(at, p.node.at), Message: reason})
}

// Inside reports whether this use is anywhere below a node of that name.
func (p *Ports) Inside(name string) bool {
	inside := slices.Contains(p.ancestors, name)
	p.unsure = p.unsure || p.detached && !inside
	return inside
}

func (p *Ports) need(function bool) {
	if !function {
		p.Refuse("it was defined with a nil function")
	}
}

// declare returns what was written in a port, which is empty if it has no default and was not given.
func (p *Ports) declare(port Port) *reading {
	if r := p.declared(port.Name); r != nil {
		return r
	}
	r := &reading{Port: port, written: port.Default}
	p.readings = append(p.readings, r)
	if sameName(port.Name, labelPort) && p.node.label != "" {
		r.written = p.node.label
	}
	for _, s := range p.node.ports {
		text := strings.TrimSpace(s.text)
		switch {
		case text == "" || !port.answersTo(s.name):
		case r.given:
			p.refuseAt(s.at, fmt.Sprintf("port %q is given twice", port.Name))
		default:
			r.given, r.written = true, text
			margin, _, _ := strings.Cut(s.text, text)
			r.at = s.at.after(utf8.RuneCountInString(margin))
		}
	}
	if r.written == "{=}" {
		r.written = "{" + port.Name + "}"
	}
	r.text = r.written
	if r.text == "" && port.Required {
		p.refuseAt(r.at, fmt.Sprintf("port %q is missing", port.Name))
		p.unsound = true
	}
	return r
}

func (p *Ports) declared(name string) *reading {
	if i := slices.IndexFunc(p.readings, func(r *reading) bool { return r.answersTo(name) }); i >= 0 {
		return p.readings[i]
	}
	return nil
}

// word declares a port that an argument replaces as a whole.
func (p *Ports) word(port Port) *reading {
	r := p.declare(port)
	bare := port.Type == PortKey || port.Type == PortPlace
	if a, ok := p.scope.argument(r.written, bare); ok && r.given {
		r.text = a.text
	}
	return r
}

// source declares a port that holds an expression or a script.
func (p *Ports) source(port Port) *reading {
	r := p.declare(port)
	r.text = p.scope.expression(p.scope.language().Escape(unbrace(r.written)))
	if r.text == "" {
		r.text = r.written // empty braces, for the compiler to refuse
	}
	return r
}

// findKey is the schema's Lookup, but notes what was not found.
func (p *Ports) findKey(name string) (blackboard.Slot, error) {
	slot, err := p.schema.Lookup(name)
	if err != nil && name != expression.Self {
		p.unknownKey = name
	}
	return slot, err
}

// check reports err against a port, and returns whether there was none.
func (p *Ports) check(r *reading, err error) bool {
	unknown := p.unknownKey
	p.unknownKey = ""
	if err == nil {
		return true
	}
	p.unsound = true
	if strings.Contains(r.text, unbound) || unknown != "" && p.scope.mayBeGiven() {
		return false
	}
	e := Error{At: cmp.Or(r.at, p.node.at), Message: fmt.Sprintf("port %q: %v", r.Name, err), UnknownKey: unknown}
	var fault *expression.Error
	if errors.As(err, &fault) && r.at != (Position{}) {
		e.At = r.at.after(r.offsetAsWritten(fault.Offset))
	}
	if r.text != r.written && p.scope.usesArgument(r.written) {
		e.Message += p.scope.origin()
	}
	p.report(e)
	return false
}

// offsetAsWritten maps an offset in the text back. Where arguments have changed a line, it gives the line's start.
func (r *reading) offsetAsWritten(offset int) (mapped int) {
	written := strings.SplitAfter(r.written, "\n")
	for i, line := range strings.SplitAfterN(r.text, "\n", len(written)) {
		length := utf8.RuneCountInString(line)
		if offset < length || i == len(written)-1 {
			if line == written[i] {
				mapped += min(offset, length)
			}
			break
		}
		offset, mapped = offset-length, mapped+utf8.RuneCountInString(written[i])
	}
	return mapped
}

// labelPort may be set on any node, whether or not it has such a port.
const labelPort = "name"

func (p *Ports) undeclared() []setting {
	return slices.DeleteFunc(slices.Clone(p.node.ports), func(s setting) bool { return p.declared(s.name) != nil })
}

func (p *Ports) refuseUndeclared() {
	for _, s := range p.undeclared() {
		if sameName(s.name, labelPort) {
			continue
		}
		var names []string
		for _, r := range p.readings {
			names = append(append(names, r.Name), r.Aliases...)
		}
		own := fmt.Sprintf("; %s has %s", p.node.kind, cmp.Or(strings.Join(names, ", "), "none"))
		for _, port := range CommonPorts() {
			names = append(names, port.Name)
		}
		p.refuseAt(s.at, fmt.Sprintf("unknown port %q%s", s.name, cmp.Or(suggest.Hint(s.name, names), own)))
	}
}

// takeReads returns the keys that the ports declared since the last call depend on.
func (p *Ports) takeReads() (m boards.Mask) {
	for _, key := range p.reads {
		m |= boards.Slot(key).Mask()
	}
	p.named, p.reads = append(p.named, p.reads...), nil
	return m
}

func braced(text string) bool { return strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") }

// unbrace strips the braces that may mark a key's name.
func unbrace(text string) string {
	if braced(text) {
		return strings.TrimSpace(text[1 : len(text)-1])
	}
	return text
}
