package queries

import (
	"fmt"

	"github.com/noumiso/noumiso/planner/bt"
)

// Nodes is the query nodes of one library, with the game's own.
type Nodes[A any] struct {
	library  *bt.Library[A]
	asker    func(A) Asker[A]
	game     routines
	contexts []string // the names of the decorators that set one
	names    []string // of the steps; the first is for one that was restored from a snapshot
	seeks    bool
}

// Define adds the query nodes to a library.
func Define[A any](l *bt.Library[A], asker func(A) Asker[A]) *Nodes[A] {
	n := &Nodes[A]{library: l, asker: asker, names: []string{"step"}, game: routines{schema: l.Schema()}}
	bt.DefineTask(l, "Query", n.query, bt.Doc("Writes the best item of its steps, or another pick, to a key."), bt.ParallelSafe())
	n.defineContexts()
	steps := builtins{n.builtin, &n.contexts, &n.game}
	steps.defineGenerators()
	steps.defineModifiers()
	steps.defineEvaluators()
	return n
}

// builtins defines the built-in steps. It is not generic, or every package that uses noumiso would compile them again.
type builtins struct {
	builtin  func(name string, o op, cost int32, doc string, ports func(form))
	contexts *[]string
	game     *routines
}

// Work works on an asker's job until that is done or about budget units are spent, and returns how many were.
func (n *Nodes[A]) Work(j *Job, a A, budget int) (spent int) {
	j.called = nil
	return j.run(n.asker(a), &n.game, budget)
}

// SeeksAgents reports whether any tree has had a node that calls [View.AppendNear].
func (n *Nodes[A]) SeeksAgents() bool { return n.seeks }

// seek notes a use of such a node, unless it is only being described.
func (n *Nodes[A]) seek(p *bt.Ports) { n.seeks = n.seeks || p.Fingerprint() != 0 }

func (n *Nodes[A]) builtin(name string, o op, cost int32, doc string, ports func(form)) {
	n.step(name, o, cost, ports, bt.Doc(doc), bt.ParallelSafe())
}

// step defines a node that adds to the draft of the Query above it.
func (n *Nodes[A]) step(name string, o op, cost int32, ports func(form), options ...bt.Option) bt.Node {
	kind := uint16(len(n.names))
	n.names = append(n.names, name)
	return bt.DefineTask(n.library, name, func(p *bt.Ports) bt.Task[A, struct{}] {
		requireQuery(p)
		r := &recipe{base: step{op: o, kind: kind, cost: cost, from: selfSpan, weight: 1, best: 1}}
		if !p.ParallelSafe() {
			r.base.traits |= serial
		}
		if ports(form{p, r}); o == opEntities || o == opObjects || o == opCrowding {
			n.seek(p)
		}
		if len(r.numbers) == 0 && !r.tiled && r.base.candidates() > maxItems {
			p.Refuse(fmt.Sprintf("it spans over %d points; widen the spacing", maxItems))
		}
		return bt.Task[A, struct{}]{Tick: func(a A, _ *struct{}) bt.Status {
			asker := n.asker(a)
			d := asker.Draft()
			if len(d.scopes) == 0 {
				return bt.Failure
			}
			fault := r.add(asker, d)
			switch {
			case fault == NoContext && r.mayBeEmpty:
			case fault != 0:
				d.fault = fault
				return bt.Failure
			case n.game.serialRays && (o == opSight || o == opToWall):
				d.plan.steps[len(d.plan.steps)-1].traits |= serial
			}
			return bt.Success
		}}
	}, options...)
}

func requireQuery(p *bt.Ports) {
	if !p.Inside("Query") && !p.Inside("Steps") {
		p.Refuse("a step of a query must be below a Query, or below Steps in a tree that fills a query's slot")
	}
}
