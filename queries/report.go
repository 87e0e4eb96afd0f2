package queries

import "github.com/noumiso/noumiso/geom"

// Report tells how one query went, step by step and point by point. Package inspect/watch makes them.
type Report struct {
	// Steps are in the order in which the optimiser ran them.
	Steps []StepReport
	// Points are all that were generated.
	Points []PointReport
	// Contexts are what the steps measured from. The first is the asker.
	Contexts []Anchor
	// Err is the query's [Fault], or nil.
	Err error
	// Units and Rays are its cost, and Frames how many went by from the asking to the answer.
	Units, Rays, Frames int
	// Rerun runs the query again with some of its Contexts moved, as watch.Watcher.Requery describes.
	Rerun func(to geom.Vec, contexts ...int) *Report
}

// StepReport is a step of a [Report].
type StepReport struct {
	Name string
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
