package systems

import (
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// Filter defines a step of a query that keeps the items which pass a test.
func (d *Definitions) Filter(name string, passes func(*Actor, queries.Item) bool, options ...bt.Option) bt.Node {
	return query.DefineFilter(d.v.Queries, name, passes, options...)
}

// Scorer defines a step of a query that gives each item a score from 0 to 1.
func (d *Definitions) Scorer(name string, score func(*Actor, queries.Item) float64, options ...bt.Option) bt.Node {
	return query.DefineScorer(d.v.Queries, name, score, options...)
}

// Generator defines a step of a query that makes items, at a cost in units of the budget for each. build runs for each
// use in a tree, and reads the node's own ports. The node also has the port "around".
func (d *Definitions) Generator(name string, cost int, build func(*bt.Ports) queries.Generator[*Actor], options ...bt.Option) bt.Node {
	return query.DefineGenerator(d.v.Queries, name, cost, build, options...)
}

// Modifier is like [Definitions.Generator], for a step that moves or drops items. The node also has the port "from".
func (d *Definitions) Modifier(name string, cost int, build func(*bt.Ports) queries.Modifier[*Actor], options ...bt.Option) bt.Node {
	return query.DefineModifier(d.v.Queries, name, cost, build, options...)
}

// Evaluator is like [Definitions.Generator], for a step that measures items. The node also has the ports of
// [queries.Distance], which make it a filter, a score or both. See [queries.Costly].
func (d *Definitions) Evaluator(name string, cost int, build func(*bt.Ports) queries.Evaluator[*Actor], options ...bt.Option) bt.Node {
	return query.DefineEvaluator(d.v.Queries, name, cost, build, options...)
}

// Context defines a decorator like [queries.From], which sets what the steps below it measure from.
func (d *Definitions) Context(name string, build func(*bt.Ports) queries.Members[*Actor], options ...bt.Option) bt.Node {
	return query.DefineContext(d.v.Queries, name, build, options...)
}

// QueryRays makes queries use the game's own ray test in place of the grid's; nil undoes that. Unless it is
// parallel-safe, the queries that cast rays run on the goroutine that runs the frame.
func (d *Definitions) QueryRays(rays queries.Rays[*Actor], parallelSafe bool) {
	query.SetRays(d.v.Queries, rays, parallelSafe)
}
