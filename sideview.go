package noumiso

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// SideView describes a body that runs, jumps and climbs. [nav.SideView] lists its fields, and Definitions.SideView makes
// an agent's Movement of it. [New] names each setting that is out of range. A jump may be up to 28 tiles long.
//
// # The body
//
// The Agent's Radius defaults to half the Width, and its Speed to the Speed here. A lower Agent.Speed, or an order's
// pace, slows walking and climbing, but jumps are always made at full speed. A body with an Acceleration takes a run-up
// where it needs one, and one with a JumpCut makes low jumps too.
//
// Sight, hearing, touch, the rays of queries, [ClearShot] and aiming all use the middle of the box, so a position may be
// at the feet. Keys and memories still hold positions. If a point, or an agent with no such Movement, lies in a wall,
// it is given the first Offset that was defined.
//
// The body faces left or right, but unless it is aiming, its view cone turns to follow the agent that it sees. For two
// seconds after losing sight of that, it sees it again in any direction.
//
// # The map
//
// Walls and fences are solid. A nav.Platform lies along the top of its tile, and a body jumps up through it. The top of a
// ladder is a platform too. A slope is walked if its tiles are marked as a nav.Ramp, and otherwise its steps are jumped.
// Above the grid is sky and below it a pit, and its sides are walls unless its outside is open.
// When an agent falls out of the bottom, its order ends as NoPath with the cause nav.Stranded.
//
// [New] works out every jump of each body. After an edit the nearby jumps are worked out again within the budget, but paths
// take the edit into account at once. A goal that cannot be reached is NoPath, with the cause nav.OutOfReach, in the frame
// of the order or, just after an edit, as soon as a search has run out of places.
//
// # The game's own physics
//
// With Agent.GameMoves, the game moves the body by its Intent:
//
//   - Move.X is the share of Speed to run at, in the air too. It eases off near a target. Physics may read only its
//     sign, beyond 0.25 either way: a body that then outruns its pace or stops short gets its stick in pulses.
//   - The JumpButton jumps when it is newly pressed, from the ground or a ladder. It is held while the jump should rise.
//   - Move.Y below -0.5 grabs a ladder behind the body's middle, in mid-air too.
//   - Move.Y above 0.5 does the same, or grabs a ladder underfoot, or else drops through a platform.
//   - On a ladder, Move is the share of ClimbSpeed to climb at. The body hangs still at zero, and steps off sideways.
//
// noumiso reads the position, and the velocity if the host gives one. A jump is a rule for the gamepad that depends on
// where the body is. It is planned only if it works for four bodies: slightly slower and slightly faster ones, with
// gravity applied before or after the move, and with up to 0.1 seconds to reach full speed. So leave about a quarter of a tile
// to spare, and more below 60 frames a second. Of the jumps to a place, one that does not hit a ceiling is preferred.
//
// Measure the JumpHeight in the game if you can. Physics that moves a body by its whole jump speed in the first frame, before
// any gravity, jumps higher than that speed suggests: add half a frame's gravity to its JumpSpeed.
//
// A body that stays up where the grid has no floor, as on a ramp or a lift, is noticed within about a third of a second, if
// it rises or sinks no faster than its Speed or 6 tiles a second. It follows the path from the floor below it, and tries to
// drop through to a goal that is right below. Over a pit it walks towards its goal. No path is planned to use a lift.
//
// Without GameMoves, noumiso moves the box by the same rules, whether a route, a tree or a player fills the Intent.
//
// # Orders
//
//   - A goal stands for the place at which the body would come to rest from there. A goal over a pit or in a wall is
//     NoPath, unless the order has a range or is partial. An agent that arrives far below its goal has FellShort.
//   - A chaser keeps to its path while its target is in the air, and may catch it there. A target that has not landed
//     after two seconds counts as flying, and is out of reach unless it is within range.
//   - An agent whose order ends during a jump lands first.
//   - An agent avoids a jump that it has missed twice. It is Stuck, with the cause nav.Hindered, after missing one twice as
//     often as the Config's Safety.Tries, or after that many periods without progress.
//
// A ledge may be reachable with no way back. Links, squads, Turning and the nodes that assume a view from above do not
// apply, and each is reported as a warning.
type SideView = nav.SideView

// PatrolLedge walks a side-view agent to and fro, turning at each ledge and wall after a pause of some seconds.
// That includes the ones that an edit has just made. It walks along a nav.Ramp. It runs until it is aborted.
func PatrolLedge(pause float64) bt.Node { return bt.Builtin("PatrolLedge").WithNumber("pause", pause) }
