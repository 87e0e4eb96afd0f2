package expression

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Self is the name of the agent whose board an expression runs on, unless a key has that name.
const Self = "self"

// Agents says what an expression reads of agents.
type Agents struct {
	// Used is true if it mentions any, so that its result may change though no key does.
	Used bool
	// Readings are its parts that read them, for the inspector.
	Readings []trace.Reading
}

// A value that is read from a missing agent is unknown. So that the operators need not care, it is computed from zeros,
// and whatever uses the result first tests its needs: that each agent which it reads is there.
type needs []func(*board) bool

// met returns the test of all the needs, or nil if there are none.
func (n needs) met() func(*board) bool {
	if len(n) == 0 {
		return nil
	}
	return func(b *board) bool {
		for _, there := range n {
			if !there(b) {
				return false
			}
		}
		return true
	}
}

// apart compiles a node, and returns its needs in place of adding them to the compiler's.
func (c *compiler) apart(node ast.Node, compile func(ast.Node) (term, error)) (term, needs, error) {
	outer := c.needs
	c.needs = nil
	t, err := compile(node)
	own := c.needs
	c.needs = outer
	return t, own, err
}

// settle gives an unknown test the result that counts against the whole condition, so that negating it is no way to
// make it hold.
func (c *compiler) settle(test typed[bool], n needs) typed[bool] {
	known, holds, otherwise := n.met(), test.eval, c.negated
	if known == nil {
		return test
	}
	return computed(func(b *board) bool {
		if known(b) {
			return holds(b)
		}
		return otherwise
	})
}

// needEither adds the needs of whichever side of a "?" is taken.
func (c *compiler) needEither(test typed[bool], yes, no needs) {
	for side, known := range [...]func(*board) bool{yes.met(), no.met()} {
		if known != nil {
			c.needs = append(c.needs, func(b *board) bool { return test.eval(b) != (side == 0) || known(b) })
		}
	}
}

func self(b *board) blackboard.Entity {
	_, who := boards.AgentsOf(b)
	return who
}

// identifier compiles a name that is read.
func (c *compiler) identifier(n *ast.IdentifierNode) (term, error) {
	t, err := c.key(n.Location())
	if err != nil && c.text(n.Location()) == Self {
		c.agents.Used = true
		return computed(self), nil
	}
	return t, err
}

// asAgent also takes "self" in quotes, which is what that word becomes as the argument of a subtree.
func asAgent(t term) (func(*board) blackboard.Entity, bool) {
	if name, ok := t.(typed[blackboard.Name]); ok && name.constant && name.eval(nil) == blackboard.NameOf(Self) {
		return self, true
	}
	who, ok := t.(typed[blackboard.Entity])
	return who.eval, ok
}

// ofBody compiles the reading of a part of an agent's body.
func ofBody[T blackboard.Value](c *compiler, who func(*board) blackboard.Entity, part func(boards.Body) T) term {
	find := func(b *board) (boards.Body, bool) {
		if agents, _ := boards.AgentsOf(b); agents != nil {
			return agents.BodyOf(who(b))
		}
		return boards.Body{}, false
	}
	c.agents.Used = true
	c.needs = append(c.needs, func(b *board) bool {
		_, there := find(b)
		return there
	})
	return computed(func(b *board) T {
		body, _ := find(b)
		return part(body)
	})
}

// place returns where a term is, if it is an agent, and otherwise the term.
func (c *compiler) place(t term) term {
	if who, ok := asAgent(t); ok {
		return ofBody(c, who, func(b boards.Body) geom.Vec { return b.Position })
	}
	return t
}

// withRise makes a distance over the map count the difference in height, if its ends are two agents. A point has no height.
func withRise(distance, from, to term) term {
	a, isAgent := asAgent(from)
	z, bothAre := asAgent(to)
	if !isAgent || !bothAre {
		return distance
	}
	level, _ := as[float64](distance)
	return computed(func(b *board) float64 {
		d := level.eval(b)
		if agents, _ := boards.AgentsOf(b); agents != nil {
			if rise := agents.Rise(a(b), z(b)); rise != 0 {
				return geom.Vec{X: d, Y: rise}.Len()
			}
		}
		return d
	})
}

// Properties are the names that may follow an agent and a dot.
var Properties = []string{"position", "velocity", "facing", "team", "alive", "visible"}

// property compiles "agent.name".
func (c *compiler) property(n *ast.MemberNode, who func(*board) blackboard.Entity) (t term, err error) {
	c.agents.Used = true
	first := len(c.needs)
	switch name := c.text(n.Location()); name {
	case "position":
		t = c.place(computed(who))
	case "velocity":
		t = ofBody(c, who, func(b boards.Body) geom.Vec { return b.Velocity })
	case "facing":
		t = ofBody(c, who, func(b boards.Body) geom.Vec { return b.Facing })
	case "team":
		t = ofBody(c, who, func(b boards.Body) int { return int(b.Team) })
	case "alive":
		t = computed(func(b *board) bool {
			agents, _ := boards.AgentsOf(b)
			return agents != nil && agents.Alive(who(b))
		})
	case "visible":
		t = computed(func(b *board) bool {
			agents, viewer := boards.AgentsOf(b)
			return agents != nil && agents.Sees(viewer, who(b))
		})
	default:
		hint := suggest.Hint(name, Properties)
		if hint == "" {
			hint = "; it has ." + strings.Join(Properties, ", .")
		}
		return nil, errorAt(n.Location().From, "an agent has no .%s%s", name, hint)
	}
	if _, plain := n.Node.(*ast.IdentifierNode); plain {
		c.show(start(n), n.Location().To, t, first)
	}
	return t, nil
}

// showCall is show for a call, if that has added needs.
func (c *compiler) showCall(n *ast.CallNode, t term, first int) {
	for end, depth := n.Location().To, 0; end < len(c.source) && len(c.needs) > first; end++ {
		switch c.source[end] {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				c.show(start(n), end+1, t, first)
				return
			}
		}
	}
}

// show makes a reading of a stretch of the source, whose needs are the compiler's from the first on.
func (c *compiler) show(from, to int, t term, first int) {
	const most = 8
	if len(c.agents.Readings) == most {
		return
	}
	known := slices.Clone(c.needs[first:]).met()
	c.agents.Readings = append(c.agents.Readings, trace.Reading{Text: string(c.source[from:to]), Value: func(b *board) any {
		if known != nil && !known(b) {
			return nil
		}
		switch x := t.(type) {
		case typed[bool]:
			return x.eval(b)
		case typed[geom.Vec]:
			return x.eval(b)
		}
		x, _ := as[float64](t)
		return x.eval(b)
	}})
}
