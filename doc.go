// Package noumiso is game AI for ECS games: agents sense, query their surroundings, decide and move.
//
//   - Declare keys, nodes and trees once, in [Definitions]. See [Key], [Definitions.Task] and [Definitions.Tree].
//   - Make an [AI] for each level with [New], on a grid from package nav or nav/mapfile.
//   - Give it a world: a donburi world, through the donburiai module, or the embedded [World].
//   - Spawn agents of a [Kind], and call Step once a frame.
//   - Order a player's selection to a place with the AI's Send.
//   - Save, restore and hash all of its state with a [Snapshot].
//
// Trees are built with package planner/bt, and queries with package queries.
// Distances are in the game's units, angles in radians and times in seconds.
package noumiso
