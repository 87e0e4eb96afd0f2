// Package influence keeps maps of a quantity over the ground, such as threat or control. docs/queries.md is the guide.
//
//   - Add influence with [Map.Stamp], or with [Map.Spread], which goes around walls for up to 64 tiles.
//   - Age it with [Map.Decay], and combine maps with [Map.Add] and [Map.Multiply].
//   - Read it with [Map.At] and [Map.HotPoints].
//   - Turn it into path costs with a [Toll], whose pass costs 2 work units a tile.
//
// A cell is a square of tiles, and a map has at most 1,024 cells a side. A cell that a wall divides has one value, so use
// cells of one tile where thin walls matter. NaN counts as 0, and values stay within ±10¹⁸.
//
// Each call is bounded, allocates nothing once warm, and returns its cost in work units of about 10 ns, so that a job can
// stop when its budget is spent. Any number of goroutines may call At; other calls need the map to themselves.
package influence
