package query

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// routine is the code behind one use of a node. A step names it by a fingerprint, which can be saved.
type routine struct {
	name       uint64
	site       bt.Site
	generate   func(View, queries.Anchor, []Item) []Item
	modify     func(View, []queries.Anchor, []Item)
	evaluate   func(View, queries.Anchor, []Item, []float64)
	expression func(*blackboard.Board) float64
	item       blackboard.Slot
}

type routines struct {
	schema     *blackboard.Schema
	sorted     []routine
	rays       func(View, Item, []Item, []float64)
	serialRays bool
}

func (g *routines) search(name uint64) (int, bool) {
	return slices.BinarySearchFunc(g.sorted, name, func(r routine, name uint64) int { return cmp.Compare(r.name, name) })
}

// register follows the declaring of every port that the routine depends on.
func (g *routines) register(f form, r routine) {
	r.name, r.site = hidden.Of(f.Ports).Fingerprint(), hidden.Of(f.Ports).Site()
	f.base.name = r.name
	if i, found := g.search(r.name); found {
		g.sorted[i] = r
	} else if r.name != 0 {
		g.sorted = slices.Insert(g.sorted, i, r)
	}
}

// routine fails the job, and returns nil, if it was restored with a step that no tree has any more, or an earlier
// call has removed the asker.
func (j *Job) routine(s *step) *routine {
	i, found := j.game.search(s.name)
	if who := j.plan.anchors[0].Who; !found || who != 0 && !j.alive(who) {
		j.fail(queries.StepFailed)
		return nil
	}
	j.called = &j.game.sorted[i]
	return j.called
}

// Abandon fails a job after a panic in one of the game's steps, and says which that was.
func (j *Job) Abandon() (s bt.Site) {
	j.fail(queries.StepFailed)
	if j.called != nil {
		s = j.called.site
	}
	return s
}

func agent[A any](v View) A { return v.(interface{ Agent() A }).Agent() }

// built calls the game's build function, and refuses a use that lacks anything.
func built[F any](p *bt.Ports, build func(*bt.Ports) F, isNil func(F) bool) (f F) {
	if build != nil {
		f = build(p)
	}
	if isNil(f) {
		p.Refuse("it was defined with a nil function")
	}
	return f
}

func (n *Nodes) custom(name string, o op, cost int, ports func(form), options []bt.Option) bt.Node {
	const most = 1 << 20
	return n.step(name, o, int32(min(max(cost, 1), most)*ticksPerUnit), func(f form) {
		ports(f)
		if cost < 1 || cost > most {
			f.Refuse(fmt.Sprintf("it was defined with a cost of %d, not 1 to %d", cost, most))
		}
	}, options...)
}

// DefineGenerator defines a step that makes items, at a cost in units of the budget for each. build runs for each use in
// a tree, and reads the node's own ports. The node also has the port "around".
func DefineGenerator[A any](n *Nodes, name string, cost int, build func(*bt.Ports) queries.Generator[A], options ...bt.Option) bt.Node {
	return n.custom(name, opGamesGenerator, cost, func(f form) {
		generate := built(f.Ports, build, func(g queries.Generator[A]) bool { return g == nil })
		n.game.register(f, routine{generate: func(v View, around queries.Anchor, dst []Item) []Item { return generate(agent[A](v), around, dst) }})
		f.around()
	}, options)
}

// DefineModifier is like [DefineGenerator], for a step that moves or drops items. The node also has the port "from".
func DefineModifier[A any](n *Nodes, name string, cost int, build func(*bt.Ports) queries.Modifier[A], options ...bt.Option) bt.Node {
	return n.custom(name, opGamesModifier, cost, func(f form) {
		modify := built(f.Ports, build, func(m queries.Modifier[A]) bool { return m == nil })
		n.game.register(f, routine{modify: func(v View, context []queries.Anchor, items []Item) { modify(agent[A](v), context, items) }})
		f.origin("from", "The place.")
	}, options)
}

// DefineEvaluator is like [DefineGenerator], for a step that measures items. The node also has the ports of [queries.Distance],
// which make it a filter, a score or both. See [queries.Costly].
func DefineEvaluator[A any](n *Nodes, name string, cost int, build func(*bt.Ports) queries.Evaluator[A], options ...bt.Option) bt.Node {
	return n.custom(name, opGamesEvaluator, cost, func(f form) {
		evaluates(n, f, built(f.Ports, build, func(e queries.Evaluator[A]) bool { return e == nil }))
		f.measuredFrom()
	}, options)
}

func evaluates[A any](n *Nodes, f form, evaluate queries.Evaluator[A]) {
	n.game.register(f, routine{evaluate: func(v View, from queries.Anchor, items []Item, values []float64) {
		evaluate(agent[A](v), from, items, values)
	}})
}

// DefineFilter defines a costly step that keeps the items which pass a test.
func DefineFilter[A any](n *Nodes, name string, passes func(A, Item) bool, options ...bt.Option) bt.Node {
	return itemwise(n, name, passes != nil, func(a A, it Item) float64 { return truth(passes(a, it)) }, form.tested, options)
}

// DefineScorer defines a costly step that adds a score from 0 to 1 to each item, times its "weight" port.
func DefineScorer[A any](n *Nodes, name string, score func(A, Item) float64, options ...bt.Option) bt.Node {
	return itemwise(n, name, score != nil, score, func(f form) {
		f.base.traits |= scores
		f.scoring()
	}, options)
}

func itemwise[A any](n *Nodes, name string, valid bool, measure func(A, Item) float64, judge func(form), options []bt.Option) bt.Node {
	return n.custom(name, opGamesEvaluator, queries.Costly, func(f form) {
		if !valid {
			f.Refuse("it was defined with a nil function")
		}
		evaluates(n, f, func(a A, _ queries.Anchor, items []Item, values []float64) {
			for i := range items {
				values[i] = measure(a, items[i])
			}
		})
		judge(f)
	}, options)
}

// DefineContext defines a decorator like [queries.From]. Its members are captured when the query starts.
func DefineContext[A any](n *Nodes, name string, build func(*bt.Ports) queries.Members[A], options ...bt.Option) bt.Node {
	return n.decorator(name, func(p *bt.Ports) context {
		members := built(p, build, func(m queries.Members[A]) bool { return m == nil })
		return source(func(v View, d *Draft) Fault {
			d.addMembers(members(agent[A](v), d.members[:0]))
			return 0
		}).context()
	}, options...)
}

// SetRays makes Visible, Hidden and ToWall use the game's own ray test in place of the grid's; nil undoes that.
// Unless it is parallel-safe, the queries that cast rays run on the goroutine that runs the frame.
func SetRays[A any](n *Nodes, rays queries.Rays[A], parallelSafe bool) {
	n.game.rays, n.game.serialRays = nil, rays != nil && !parallelSafe
	if rays != nil {
		n.game.rays = func(v View, from Item, to []Item, reach []float64) { rays(agent[A](v), from, to, reach) }
	}
}
