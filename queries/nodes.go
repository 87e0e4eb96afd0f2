package queries

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Agents is what the nodes need from whoever runs the trees and the jobs.
type Agents[A any] interface {
	Blackboard(A) *blackboard.Board
	// Resolve returns where a place is now, or false if it is unset or gone.
	Resolve(A, bt.Place) (geom.Vec, bool)
	// Buffer returns nil if the agent cannot ask.
	Buffer(A) *Buffer
	// Draft returns scratch memory in which a query's steps are gathered.
	Draft(A) *Plan
	// Submit sees to it that the draft is later passed to the agent's [Buffer.Queue].
	Submit(A)
	// Await puts the calling task to sleep until the buffer changes.
	Await(A)
}

// Nodes is the query nodes of one library, with the game's own evaluators.
type Nodes[A any] struct {
	library *bt.Library[A]
	agents  Agents[A]
	custom  []func(A, geom.Vec) float64
}

// Define adds the query nodes to a library.
func Define[A any](l *bt.Library[A], agents Agents[A]) *Nodes[A] {
	n := &Nodes[A]{library: l, agents: agents}
	builtin := func(name, doc string, build func(*bt.Ports) func(A, *Plan) bool) {
		n.step(name, build, bt.Doc(doc), bt.ParallelSafe())
	}
	bt.DefineTask(l, "Query", n.query, bt.Doc("Writes the best point of its steps to a key."), bt.ParallelSafe())
	builtin("Grid", "Generates the walkable points of a square lattice.", n.grid)
	builtin("Visible", "Keeps the points that can be seen from a place.",
		n.filter(bt.Required, func(p *Plan, from geom.Vec) bool { return p.Visible(from, true) }))
	builtin("Hidden", "Keeps the points that cannot be seen from a place.",
		n.filter(bt.Required, func(p *Plan, from geom.Vec) bool { return p.Visible(from, false) }))
	builtin("Reachable", "Keeps the points that can be walked to from a place.", n.filter("self", (*Plan).Reachable))
	builtin("Near", "Favours points near a place.", n.distance("to", -1))
	builtin("Far", "Favours points far from a place.", n.distance("from", 1))
	return n
}

// Filter defines a step that keeps the points which pass a test. It runs last, best point first.
func (n *Nodes[A]) Filter(name string, passes func(A, geom.Vec) bool, options ...bt.Option) bt.Node {
	return n.evaluator(name, opFilter, passes != nil, options, func(a A, p geom.Vec) float64 {
		if passes(a, p) {
			return 1
		}
		return 0
	})
}

// Scorer defines a step that adds a score from 0 to 1 to each point, times its "weight" port.
func (n *Nodes[A]) Scorer(name string, score func(A, geom.Vec) float64, options ...bt.Option) bt.Node {
	return n.evaluator(name, opScorer, score != nil, options, score)
}

// Evaluate calls one of the game's evaluators on behalf of an agent, as [Evaluators] asks.
func (n *Nodes[A]) Evaluate(a A, which int, point geom.Vec) float64 { return n.custom[which](a, point) }

func (n *Nodes[A]) evaluator(name string, o op, valid bool, options []bt.Option, f func(A, geom.Vec) float64) bt.Node {
	which := int32(len(n.custom))
	n.custom = append(n.custom, f)
	return n.step(name, func(p *bt.Ports) func(A, *Plan) bool {
		if !valid {
			p.Refuse("it was defined with a nil function")
		}
		var weight bt.Number
		if o == opScorer {
			weight = weightPort(p)
		}
		serial := !p.ParallelSafe()
		return func(a A, plan *Plan) bool {
			w := weight.Get(n.agents.Blackboard(a))
			return math.Abs(w) <= MaxWeight && plan.add(Step{op: o, serial: serial, custom: which, factor: w})
		}
	}, options...)
}

// step defines a node that adds to the draft of the Query above it.
func (n *Nodes[A]) step(name string, build func(*bt.Ports) func(A, *Plan) bool, options ...bt.Option) bt.Node {
	return bt.DefineTask(n.library, name, func(p *bt.Ports) bt.Task[A, struct{}] {
		if !p.Inside("Query") {
			p.Refuse("a step of a query must be below a Query")
		}
		add := build(p)
		return bt.Task[A, struct{}]{Tick: func(a A, _ *struct{}) bt.Status { return bt.Succeed(add(a, n.agents.Draft(a))) }}
	}, options...)
}

func (n *Nodes[A]) query(p *bt.Ports) bt.Task[A, uint32] {
	if p.Inside("Query") {
		p.Refuse("a Query cannot be a step of another; put them in a Sequence")
	}
	result := bt.Key[geom.Vec](p, "result", "Where to write the best point.")
	own := func(a A, ticket uint32) *Buffer {
		if b := n.agents.Buffer(a); b != nil && b.ticket == ticket {
			return b
		}
		return nil
	}
	return bt.Task[A, uint32]{
		Gather: func(a A) { *n.agents.Draft(a) = (*n.agents.Draft(a))[:0] },
		Start: func(a A, ticket *uint32) bt.Status {
			b := n.agents.Buffer(a)
			if b == nil {
				return bt.Failure
			}
			b.ticket++
			*ticket, b.state = b.ticket, drafted
			n.agents.Submit(a)
			n.agents.Await(a)
			return bt.Running
		},
		Tick: func(a A, ticket *uint32) bt.Status {
			switch b := own(a, *ticket); {
			case b == nil || b.state == empty:
				return bt.Failure
			case b.state == found:
				result.Set(n.agents.Blackboard(a), b.best)
				return bt.Success
			}
			n.agents.Await(a)
			return bt.Running
		},
		Abort: func(a A, ticket *uint32) {
			if b := own(a, *ticket); b != nil {
				b.state = idle
			}
		},
	}
}

func (n *Nodes[A]) grid(p *bt.Ports) func(A, *Plan) bool {
	around := p.Place("around", "self", "The centre.")
	radius := p.AtLeast(0, "radius", bt.Required, "How far it reaches each way.")
	spacing := positivePort(p, "spacing", "The distance between neighbours.")
	r, fixedRadius := radius.Fixed()
	s, fixedSpacing := spacing.Fixed()
	if fixedRadius && fixedSpacing && r >= 0 && s > 0 && !new(Plan).Grid(geom.Vec{}, r, s) {
		p.Refuse(fmt.Sprintf("radius %v and spacing %v make over %d points; widen the spacing", r, s, MaxPoints))
	}
	return func(a A, plan *Plan) bool {
		center, ok := n.agents.Resolve(a, around)
		b := n.agents.Blackboard(a)
		return ok && plan.Grid(center, radius.Get(b), spacing.Get(b))
	}
}

func (n *Nodes[A]) filter(fallback string, add func(*Plan, geom.Vec) bool) func(*bt.Ports) func(A, *Plan) bool {
	return func(p *bt.Ports) func(A, *Plan) bool {
		place := p.Place("from", fallback, "The place.")
		return func(a A, plan *Plan) bool {
			from, ok := n.agents.Resolve(a, place)
			return ok && add(plan, from)
		}
	}
}

func (n *Nodes[A]) distance(port string, sign float64) func(*bt.Ports) func(A, *Plan) bool {
	return func(p *bt.Ports) func(A, *Plan) bool {
		place := p.Place(port, "self", "The place.")
		reach := positivePort(p, "reach", "The distance beyond which all points score alike.")
		weight := weightPort(p)
		return func(a A, plan *Plan) bool {
			from, ok := n.agents.Resolve(a, place)
			b := n.agents.Blackboard(a)
			return ok && plan.Distance(from, reach.Get(b), sign*weight.Get(b))
		}
	}
}

func positivePort(p *bt.Ports, name, doc string) bt.Number {
	n := p.Number(name, bt.Required, doc)
	if v, fixed := n.Fixed(); fixed && !(v > 0) {
		p.Refuse(fmt.Sprintf("port %q: %v is not above zero", name, v))
	}
	return n
}

func weightPort(p *bt.Ports) bt.Number {
	n := p.Number("weight", "1", "How much it counts against the other scorers.")
	if v, fixed := n.Fixed(); fixed && !(math.Abs(v) <= MaxWeight) {
		p.Refuse(fmt.Sprintf("port \"weight\": %v is beyond ±%d", v, MaxWeight))
	}
	return n
}
