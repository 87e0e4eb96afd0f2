// Package nav has the tile grid, and finds and follows paths on it.
//
//   - Make a map: [NewGrid] and its setters, [Grid.SetFence], [Grid.AddLink], or [NewMirror] to follow the game's own.
//   - Ask what a class and size of mover can do: [Grid.Layer], [Layer.Connected], [Grid.Clearance], [Grid.ClearFor].
//   - Test sight: [Grid.Visible] and [Grid.VisibleOver].
//   - Find a path: [Search] and [Request], then [Grid.SmoothLegs]. [Grid.Hold] marks units to go round.
//   - Send an agent along it: [Order].
//   - Go beyond the map: [Layout.OpenOutside], [Grid.Apron] and [Grid.Move].
//   - Follow edits: [Grid.Version] and [Layer.AppendChanges].
package nav
