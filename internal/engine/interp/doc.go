// Package interp runs the behaviour trees that package bt compiles, and saves and resumes them.
//
//   - A [Tree] is a flat array of [Node] values, which all agents share. bt.Tree is defined over it.
//   - A [Cursor] is one agent's place in a tree, and a [Runner] advances it.
//   - A [Host] is a leaf through which a planner runs other trees.
//   - An [Exporter] and an [Importer] carry cursors across patches of the game.
//
// Nothing here that runs a tree has a type parameter: see [Agent].
package interp
