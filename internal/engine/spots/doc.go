// Package spots finds where each of many units is to stand when they are sent to one place. It knows no agents, and
// works in the game's units.
//
//   - Say where each would like to be: [Planner.Arrange].
//   - Fit that to the walls and to those who stand there already: [Planner.Fit].
//   - Find room for a whole formation beside others: [Planner.Site].
//   - Find a place to stand in for one that cannot be reached: [Reachable].
//
// Its cost follows the number of units, not the size of the map.
package spots
