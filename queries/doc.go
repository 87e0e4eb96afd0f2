// Package queries answers questions about an agent's surroundings, such as "where is the nearest cover?".
//
// A query is part of a behaviour tree. The children of a [Best] node are its steps: generators make points,
// filters reject some and scorers rank the rest. They are ordinary nodes, so a Selector or an If among them
// chooses steps by the blackboard. A step that has succeeded stays in the query, even if its branch then fails.
//
//	queries.Best(Cover,
//		queries.Grid(10, 1),
//		queries.HiddenFrom(Threat),
//		queries.Near(queries.Self, 15),
//	)
//
// The order of the steps does not change the answer, nor does the budget. Points are scored first, and rays are
// then cast for the best ones only, until one passes. Ties go to the point that was generated first.
//
// A [Job] runs a [Plan] of steps a slice at a time. Package noumiso does that within each frame's budget.
package queries
