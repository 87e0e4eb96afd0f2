package bt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Role is the part that a kind of node plays in a tree.
type Role uint8

// The roles. A condition with children guards them, and has the ports "abort" and "notify".
// A service has the ports "interval" and "deviation".
const (
	RoleTask Role = iota
	RoleCondition
	RoleService
	RoleDecorator
	RoleComposite
	// RoleSubtree is the SubTree node alone. It takes its arguments as further ports.
	RoleSubtree
)

func (r Role) String() string {
	return [...]string{"task", "condition", "service", "decorator", "composite", "subtree", "invalid"}[min(r, RoleSubtree+1)]
}

// Unlimited is the MaxChildren of a kind that takes any number.
const Unlimited = -1

// Kind describes a type of node. The names of kinds and ports match whatever their letter case.
type Kind struct {
	Name    string
	Aliases []string
	Role    Role
	// Under any role but a composite, several children run as a Sequence.
	MinChildren, MaxChildren int
	Doc                      string
	// Builtin is true of the kinds that are not the game's. If the game has taken a name, it is given as for [Builtin].
	Builtin bool
	Ports   []Port
}

// PortType is what may be written in a port.
type PortType uint8

// The types of ports.
const (
	PortText      PortType = iota // anything
	PortNumber                    // a number, a key or an expression
	PortChoice                    // one of the Choices
	PortFlag                      // true or false
	PortKey                       // the name of a key
	PortPlace                     // "self", a point, or a vec or entity key
	PortCondition                 // an expression that is true or false
	PortScript                    // assignments
)

func (t PortType) String() string {
	return [...]string{"text", "number", "choice", "flag", "key", "place", "condition", "script", "invalid"}[min(t, PortScript+1)]
}

// Port describes one setting of a kind.
type Port struct {
	Name    string
	Aliases []string
	Type    PortType
	// Key is the type of key that a PortKey takes, or 0 for any.
	Key      blackboard.Type
	Required bool
	// Default is empty if the port is required, or does nothing unless given.
	Default string
	Choices []string
	Doc     string
}

func (p Port) answersTo(name string) bool {
	return sameName(p.Name, name) || slices.ContainsFunc(p.Aliases, func(a string) bool { return sameName(a, name) })
}

func (l *library) Kinds() []Kind {
	all := make([]Kind, len(l.ordered))
	for i, k := range l.ordered {
		p := &Ports{schema: l.Schema(), report: func(Error) {}}
		p.parallelSafe = k.ParallelSafe
		var n interp.Node
		k.make(p, &n)
		all[i] = Kind{
			Name: l.spell(k, k.name), Role: k.role, MinChildren: p.least, MaxChildren: p.most,
			Doc: k.Doc, Builtin: k.builtin,
		}
		for _, alias := range k.Aliases {
			all[i].Aliases = append(all[i].Aliases, l.spell(k, alias))
		}
		for _, r := range p.readings {
			r.Aliases, r.Choices = slices.Clone(r.Aliases), slices.Clone(r.Choices)
			all[i].Ports = append(all[i].Ports, r.Port)
		}
	}
	slices.SortFunc(all, func(a, b Kind) int { return cmp.Compare(fold(a.Name), fold(b.Name)) })
	return all
}

// StandIn defines a kind from its description alone, so that trees can be checked without the game's code.
// A MaxChildren of 0 leaves the limits on children that are usual for the role. If it is run, a stand-in runs its
// children as a Sequence, and without any succeeds.
func (l *library) StandIn(k Kind) Node {
	if k.Role >= RoleSubtree {
		l.refuse(fmt.Sprintf("node %q: a stand-in cannot have the role %v", k.Name, k.Role))
		return Use(k.Name)
	}
	ports := slices.Clone(k.Ports)
	options := []Option{Doc(k.Doc), Aliases(k.Aliases...), ParallelSafe(), Polled(1)}
	return l.define(k.Name, k.Role, options, func(p *Ports, n *interp.Node) {
		for _, port := range ports {
			p.verify(port)
		}
		if k.MaxChildren != 0 {
			p.least, p.most = k.MinChildren, k.MaxChildren
		}
		n.Op, n.Test, n.Serve = interp.OpSequence, func(interp.Agent) bool { return true }, func(interp.Agent) {}
		if k.Role == RoleDecorator && len(p.node.children) > 0 {
			n.Op, n.Number = interp.OpScore, interp.Constant(1) // wraps its branch, and does nothing
		}
	})
}

// verify declares a port from its description.
func (p *Ports) verify(port Port) {
	switch port.Type {
	case PortNumber:
		p.number(port)
	case PortChoice:
		p.choice(port)
	case PortFlag:
		p.flag(port)
	case PortKey:
		p.slot(port)
	case PortPlace:
		p.place(port)
	case PortCondition:
		p.condition(port)
	case PortScript:
		p.script(port)
	default:
		p.word(port)
	}
}
