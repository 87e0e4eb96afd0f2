// Package march has the geometry of a squad on the move. It knows no agents, and works in the game's units.
//
//   - Fit a formation to the walls with a [Fitter], and share out the places with a [Matcher].
//   - Lead it along a path or behind a leader: [March].
//   - Find places round a target: [Ring].
//   - Find where a vehicle can meet its riders: [Survey].
package march

func clamp(v, least, most float64) float64 { return min(max(v, least), most) }
