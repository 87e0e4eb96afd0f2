// Package portfolio is hierarchical portfolio search (Churchill and Buro, 2015): it looks ahead over a few scripts
// for groups of units, rather than over every action of every unit. docs/portfolio.md is its guide.
//
//   - Give the game's state the methods of a [Model].
//   - List the [Script]s, and the [Partial] players that narrow them, in the [Options].
//   - Make a [Search] with [New]. Run it at once with [Search.Solve], or in slices with [Search.Begin] and [Search.Work].
//   - Choose [AlphaBeta] or [UCT], or write a [Method] of your own over a [Tree].
package portfolio
