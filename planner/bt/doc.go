// Package bt compiles and runs behaviour trees. docs/trees.md gives their semantics.
//
//   - Describe a tree with [Sequence], [Selector], [If], [Wait] and the other [Node] builders.
//   - Define the game's own tasks, conditions and services in a [Library], and compile the description there.
//     The [Tree] is an immutable flat array that any number of agents share.
//   - Give each agent a [Cursor], a few words of state, and advance it with a [Runner].
//   - Load subtrees, or reload a running tree, with [Library.Load]. Change one agent's with [Cursor.Fill].
//   - Write a loader or an editor's palette with [Node.WithAt], [Errors], [Library.Kinds] and [Library.StandIn].
//
// The type parameter A is whatever the game's nodes take as their agent. Package noumiso fixes it and does the
// running; use this package's Library and Runner directly only to run trees without the rest.
package bt
