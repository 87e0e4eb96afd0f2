// Package nav has the tile grid, the searches on it, and the orders that send agents across it.
//
//   - Make a map: [NewGrid] and its setters, [Grid.SetFence], [Grid.AddLink], or [NewMirror] to follow the game's own.
//   - Ask what a class and size of mover can do: [Grid.Layer], [Layer.Connected], [Grid.Clearance], [Grid.ClearFor].
//   - Test sight: [Grid.Visible], [Grid.VisibleOver], [Grid.InView] and [FieldOfView].
//   - Find a path: [Search] and [Request], then [Grid.SmoothLegs]. [Grid.Hold] marks units to go round, and [Subgoals]
//     speeds up long searches. [MoveRange] finds a movement range.
//   - Send an agent: [Order], [Tour] and [Way]. [Progress], [Failure] and [Crossing] say how that is going, and [Safety]
//     what a blocked agent does.
//   - Go beyond the map: [Layout.OpenOutside], [Grid.Apron] and [Grid.Move].
//
// # Edits
//
// The game may edit a grid between frames. Each layer's regions, clearance and index are then repaired in the blocks of
// 64×64 tiles that have changed. An AI on a large grid does that as the edits come, and otherwise the layer's next reader
// does. To follow edits yourself, keep [Grid.Version] and later pass it to [Layer.Changed] or [Layer.AppendChanges].
//
// # Writing your own search
//
// Packages zones, quadtree and flow read a grid only through its public methods, and a game's algorithm can do the same.
//
//   - [Layer.CanStep] tests one step, and [Layer.Cost] and [Layer.Held] say what it costs. [Layer.Uniform] says whether any
//     tile has a cost.
//   - [Layer.Run] and [Layer.RunDown] return the open tiles among 64 of a row or a column, as bits.
//   - [Layer.Edges] and [Layer.EdgesDown] do the same for fences. [Layer.Fenced] tests a step against
//     fences alone, and [Layer.Crosses] a line.
//   - [Layer.Hops], [Layer.HopsFrom] and [Layer.HopsTo] list the links that the mover can take.
//   - [Layer.Center], [Layer.TileAt] and [Layer.Offset] say where the mover stands on a tile.
package nav
