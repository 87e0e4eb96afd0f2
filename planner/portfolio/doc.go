// Package portfolio is hierarchical portfolio search (Churchill and Buro, 2015): it looks ahead over a few scripts for
// groups of units, rather than over every action of every unit. docs/strategy.md is the guide.
//
//   - Give the game's state the methods of a [Model].
//   - List the scripts, and the [Partial] players that narrow them, in the [Options].
//   - Make a [Search] with [New]. Run it at once with [Search.Solve], or in slices with [Search.Begin] and [Search.Work].
//   - Choose [AlphaBeta] for a few groups, or [UCT] for many groups or for units that choose alone, or write a [Method]
//     over a [Tree].
//
// In each round the searching side's groups choose, then the enemy's groups choose, and the game runs for
// [Options.Stride] steps. After the last round all units play their usual scripts for [Options.Playout] steps, and the
// state is evaluated. The enemy chooses knowing the searching side's choice, so the search is cautious. The answer does
// not depend on how the work was sliced, or on a save in between.
package portfolio
