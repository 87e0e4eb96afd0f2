package queries

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
)

// Report tells how one query went, step by step and point by point. Package inspect/watch makes them.
type Report struct {
	// Title is the label of its node, or else the node as it is written, and At is where. A restore may lose them.
	Title string
	At    bt.Position
	// Asked is the game time of the asking.
	Asked float64
	// Steps are in the order in which the optimiser ran them.
	Steps []StepReport
	// Points are all that were generated.
	Points []PointReport
	// Contexts are what the steps measured from. The first is the asker.
	Contexts []Anchor
	// ContextNames has the key that each came from, or else a step that uses it.
	ContextNames []string
	// Err is the query's [Fault], or nil.
	Err error
	// Units and Rays are its cost, and Frames how many went by from the asking to the answer.
	Units, Rays, Frames int
	// Rerun runs the query again with some of its Contexts moved, as watch.Watcher.Requery describes.
	Rerun func(to geom.Vec, contexts ...int) *Report
}

// StepReport is a step of a [Report].
type StepReport struct {
	// Name is its kind, and Title its label or else its kind and ports.
	Name, Title string
	// Written is its place in the tree, from 0.
	Written int
	// Filters and Scores say what an evaluator does. Lazy is true if it was asked only about points that could win.
	Filters, Scores, Lazy bool
	// Tested and Rejected count points.
	Tested, Rejected int
}

// PointReport is a point of a [Report].
type PointReport struct {
	Item
	// Parts has what each step added to its score, and Score is their sum.
	Parts []float64
	Score float64
	// Passed is how many of the steps it got past. If that is not all, the next one rejected it, or else never tested it.
	Passed   int
	Rejected bool
	// Chosen is true if it is in the answer, and Claimed if it would have been but for a friend's claim.
	Chosen, Claimed bool
}
