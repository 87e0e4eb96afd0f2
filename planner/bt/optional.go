package bt

import (
	"fmt"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// OptionalNumber declares a numeric port that has no default, and reports whether it is given.
func (p *Ports) OptionalNumber(name, doc string) (Number, bool) {
	return Number(p.number(Port{Name: name, Type: PortNumber, Doc: doc})), p.Given(name)
}

// OptionalText is [Ports.Text] for a port that is empty unless it is given.
func (p *Ports) OptionalText(name, doc string) string {
	return p.text(Port{Name: name, Type: PortText, Doc: doc})
}

// Given reports whether a port that has been declared is set in this use of the node.
func (p *Ports) Given(name string) bool {
	r := p.declared(name)
	return r != nil && r.given
}

// Places is [Ports.Place] for a port that may also name a list of points, which is then not zero.
// Unless it is required, it is the agent itself when it is not given.
func (p *portsMachinery) Places(name string, required bool, doc string) (Place, blackboard.Points) {
	ports := (*Ports)(p)
	port := Port{Name: name, Type: PortPlace, Required: required, Doc: doc}
	if slot, err := ports.schema.Lookup(unbrace(ports.word(port).text)); err == nil && slot.Type() == blackboard.TypePoints {
		return Place{}, blackboard.Points{Slot: ports.lookUp(ports.declare(port))}
	}
	return ports.place(port), blackboard.Points{}
}

// AnyKey declares a port that names a key of any type. The result is zero if the port is wrong.
func (p *Ports) AnyKey(name, doc string) blackboard.Slot { return p.key(0, name, doc) }

// Condition declares a port that holds an expression which is true or false.
func (p *Ports) Condition(name, doc string) func(*blackboard.Board) bool {
	return p.condition(newPort(PortCondition, name, Required, doc))
}

// Measurement declares a numeric port that the node reads on other boards than its agent's, as a query's step does.
// Where an agent in its expression is missing, it is NaN.
func (p *portsMachinery) Measurement(name, doc string) func(*blackboard.Board) float64 {
	n, known := (*Ports)(p).numberIfKnown(newPort(PortNumber, name, Required, doc))
	if known == nil {
		return n.Get
	}
	return func(b *blackboard.Board) float64 {
		if known(b) {
			return n.Get(b)
		}
		return math.NaN()
	}
}

// Curve declares a port that names a curve.
func (p *Ports) Curve(name, doc string) Curve { return Curve(p.Choice(name, curveNames, doc)) }

// Fingerprint identifies this use by its kind and the ports declared so far, alike in every run, so that saved
// state can refer to what was built from them. It is zero if the node is only being described.
func (p *portsMachinery) Fingerprint() uint64 {
	if p.node.kind == "" {
		return 0
	}
	hash := xxhash.New()
	fmt.Fprintf(hash, "%q", fold(p.node.kind))
	for _, r := range p.readings {
		fmt.Fprintf(hash, "%q%q", r.Name, r.text)
	}
	return hash.Sum64()
}
