package query

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// Nodes is the query nodes of one library, with the game's own.
type Nodes struct {
	define   definer[struct{}]
	game     routines
	steps    []string // their names
	contexts []string // the names of the decorators that set one
	seeks    bool
}

// Define adds the query nodes to a library.
func Define[A any](l *bt.Library[A], asker func(A) Asker) *Nodes {
	return newNodes(l.Schema(), definerFor[A, uint32](l, asker), definerFor[A, struct{}](l, asker))
}

// task is a bt.Task of an asker. It has Start; Tick comes with Abort, and Gather with Abandon.
type task[M any] struct {
	Start, Tick     func(Asker, *M) bt.Status
	Abort           func(Asker, *M)
	Gather, Abandon func(Asker)
}

// definer defines a task of an asker in a library of any type of agent, so that the nodes need no type parameter.
type definer[M any] func(name string, build func(*bt.Ports) task[M], options ...bt.Option) bt.Node

func definerFor[A, M any](l *bt.Library[A], asker func(A) Asker) definer[M] {
	return func(name string, build func(*bt.Ports) task[M], options ...bt.Option) bt.Node {
		return bt.DefineTask(l, name, func(p *bt.Ports) (t bt.Task[A, M]) {
			own := build(p)
			t.Start = func(a A, m *M) bt.Status { return own.Start(asker(a), m) }
			if own.Tick != nil {
				t.Tick = func(a A, m *M) bt.Status { return own.Tick(asker(a), m) }
				t.Abort = func(a A, m *M) { own.Abort(asker(a), m) }
			}
			if own.Gather != nil {
				t.Gather = func(a A) { own.Gather(asker(a)) }
				t.Abandon = func(a A) { own.Abandon(asker(a)) }
			}
			return t
		}, options...)
	}
}

func newNodes(schema *blackboard.Schema, defineQuery definer[uint32], define definer[struct{}]) *Nodes {
	n := &Nodes{define: define, game: routines{schema: schema}}
	defineQuery("Query", buildQuery, bt.Doc("Runs an environment query, whose steps are its children, and writes the chosen item to a key."), bt.ParallelSafe(),
		interp.Vetted[*bt.Ports](groups{}, vetQuery))
	n.defineContexts()
	n.defineGenerators()
	n.defineModifiers()
	n.defineEvaluators()
	return n
}

// Work works on an asker's job until that is done or about budget units are spent, and returns how many were.
func (n *Nodes) Work(j *Job, asker Asker, budget int) (spent int) {
	j.called = nil
	return j.run(asker, &n.game, budget)
}

// Steps returns the names of the nodes that make up a query: its steps, and those that give them a context.
func (n *Nodes) Steps() []string { return slices.Concat(n.steps, n.contexts) }

// SeeksAgents reports whether any tree has had a node that calls [View.AppendNear].
func (n *Nodes) SeeksAgents() bool { return n.seeks }

// seek notes a use of such a node, unless it is only being described.
func (n *Nodes) seek(p *bt.Ports) { n.seeks = n.seeks || hidden.Of(p).Fingerprint() != 0 }

func (n *Nodes) builtin(name string, o op, cost int32, doc string, ports func(form)) {
	n.step(name, o, cost, ports, bt.Doc(doc), bt.ParallelSafe())
}

// step defines a node that adds to the draft of the Query above it.
func (n *Nodes) step(name string, o op, cost int32, ports func(form), options ...bt.Option) bt.Node {
	n.steps = append(n.steps, name)
	return n.define(name, func(p *bt.Ports) task[struct{}] {
		requireQuery(p)
		r := &recipe{base: step{op: o, node: hidden.Of(p).Outline(), cost: cost, from: selfSpan, weight: 1, best: 1}}
		if !hidden.Of(p).ParallelSafe() {
			r.base.traits |= serial
		}
		ports(form{p, r})
		if o == opEntities || o == opObjects || o == opCrowding {
			n.seek(p)
		}
		if !r.tiled && (form{p, r}).leastCandidates() > maxItems {
			p.Refuse(fmt.Sprintf("it spans over %d points; widen the spacing", maxItems))
		}
		return task[struct{}]{Start: func(asker Asker, _ *struct{}) bt.Status {
			d := asker.Draft()
			if len(d.scopes) == 0 {
				return bt.Failure
			}
			fault := r.add(asker, d)
			switch {
			case fault == queries.NoContext && r.mayBeEmpty:
			case fault != 0:
				d.fault = fault
				return bt.Failure
			case n.game.serialRays && (o == opSight || o == opToWall):
				d.plan.steps[len(d.plan.steps)-1].traits |= serial
			}
			return bt.Success
		}}
	}, append(slices.Clip(options), interp.Vetted[*bt.Ports](o, nil))...)
}

func requireQuery(p *bt.Ports) {
	if !p.Inside("Query") && !p.Inside("Steps") {
		p.Refuse("a step of a query must be below a Query, or below Steps in a tree that fills a query's slot")
	}
}
