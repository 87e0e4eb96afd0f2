package components

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Agent is who an agent is and how large. Changes take effect within a frame.
//
// Once an agent has joined, its Radius and Speed show their real values, so that a game can scale them. An Agent that is
// written whole has its zeros filled in again.
//
// A copy of another agent's keeps its meaning, so a copy of a stopped one is stopped. The radius counts as 16 tiles at most,
// and the speed as 1,024 tiles a second.
//
// # Making way
//
// An agent is idle while it has no active route, no squad moves it and its Intent.Move is zero. An agent with an order
// always makes way, even while it waits in a queue. Of two with different RightOfWay, the lower does 95% of the avoiding.
// For an idle agent, the first of these that applies decides:
//
//   - It stands firm if it has HoldPosition, or is a parked vehicle.
//   - It makes way if it has the lower RightOfWay.
//   - It stands firm if it has the higher RightOfWay, or at least twice the radius.
//   - It stands firm if its team is hostile to the other's, and otherwise makes way.
//
// An agent that makes way is nudged aside, steps out from before a crowd, and stays where that leaves it. On floor under six
// tiles wide it walks ahead of the one that it holds up instead, as far as the end of the passage, along with any idle agents
// in front of it. It is only nudged if it has arrived within four tiles of where that one is going, or if both are
// surrounding a target. To keep an agent at a post, set HoldPosition or have its tree repeat a MoveTo.
//
// An agent that stands firm does not move however many press on it. While they are near, it makes way only for friends that
// want to come through, and not for those that are pushed against it. Two that stand firm against each other part only if
// the game puts one deep in the other.
//
// # Obstacles
//
// An agent with neither an Intent nor a Route is an obstacle that the game moves. Others do all the avoiding, and allow for
// its velocity, which is measured from its positions. They see it about a tile ahead, so one that is much faster than they
// are runs into them. So does one that they stand firm against, which then shoves them along. Give a cart a RightOfWay to
// clear its road.
//
// # Avoidance
//
// Walking takes an agent about an eighth of a radius into a neighbour at most. No agent enters or crosses a wall at any
// speed, but a passage of exactly its width gives 1/64 of a tile. Agents turn from oncoming traffic, so lanes form. In a
// passage too narrow for two, one backs out with those behind it: the one with the lower RightOfWay, or else the one less
// far through, or else by lot. To pass over walkers, an agent needs a layer of its own or altitude, whatever its Class.
//
// An agent that stands alone sleeps until it is ordered, moved or approached. It looks around about four times a second, and
// then notices a new wall or a change of its settings.
//
// # Inertia
//
// With an Acceleration, an agent faces the way that it moves. It stops a sideways drift before it gathers speed, so it never
// orbits. It can still stop at once when it wants to stand, or for a wall or another body. In a jam it shuffles in any
// direction, as others do.
//
// # Inside a wall
//
// An agent whose centre is in a wall walks straight to the nearest floor, however far that is, and heeds nobody on the way.
// Its route is Planning meanwhile. It goes up to 32 tiles farther to avoid floor that is too narrow for it, is cut off from
// its goal, or is a sealed pocket of a few tiles. It crosses a fence, or a wall of up to three tiles thick that runs on past
// the building, only if it finds no floor on its own side. One that has been stopped is only pushed
// out from within 4 tiles of the floor. If it has not moved for a second, as on a map with no floor for its class, its route
// ends NoPath or Stuck.
//
// An agent with a negative Speed stays in a wall, as does an idle one with HoldPosition, so a tower can stand on a solid tile.
// Any agent in a wall sees out of its own tile, is seen in it, and fights from it. With a Radius over 0.75 tiles, that goes
// for the square of tiles whose centres are within the Radius along each axis, so give a large building half its width.
// Other walls hide as usual, and so does smoke, which is an opaque tile that walkers or swimmers can enter.
//
// Floor within 4 tiles is found at once. For farther floor it scans a few dozen rows and columns, so its way may be a little
// longer than the shortest. Agents spread those scans over 0.4 s, and repeat one that has failed every 3 s.
//
// # Unusual input
//
// An agent whose position is NaN, infinite or off a closed grid stays there, and others ignore it. Many agents on one point
// scatter through each other until each has room, at a cost in proportion to their number. A step over 1/24 s is split into
// equal substeps, each of which costs as much as a frame. No time is dropped, and routes are followed at least four times a
// second. Dense crowds take up to a third longer at 30 steps a second than at 60.
type Agent struct {
	agentView //lint:ignore U1000 hidden.Of reaches it

	// Radius is that of its body. Zero means 0.4 of a tile. With a negative one it neither avoids nor is avoided.
	Radius float64
	// Speed is its top speed, per second. Zero means 4 tiles, until that has been filled in. From then on zero stops
	// it, and it keeps its order. A negative one holds it still from the start.
	// In a turn-based AI it is per turn, each tile of it is an action point, and zero means one tile.
	Speed float64
	// Acceleration limits how quickly it gathers speed and turns, per second squared. On a route it brakes for
	// corners and for its goal, but it can always stop at once. Zero means no limit.
	Acceleration float64
	// Height is that of its eyes above the floor, for rays over tiles that have heights.
	Height float64
	// Stealth is how hard it is to see, from 0 for plainly to 1 for not at all.
	Stealth float64
	// Tags say what it is, for queries.
	Tags Tags
	// Layers has a bit for each layer that its body is on. Two agents avoid each other only if they share one.
	// Zero means 1.
	Layers uint16
	// RightOfWay decides who gives way when two meet: the lower does nearly all the avoiding, and cannot push the
	// higher aside.
	RightOfWay int8
	// Class is how it moves, which decides the walls that stop it. Zero is [nav.Walking].
	Class nav.Class
	// Team is its side. Agents see those of other teams.
	Team uint8
	// Priority moves its searches and queries up the queue: each level is worth 8 frames of waiting.
	Priority int8
	// Detail fixes its level of detail. Zero leaves that to its distance from the focus.
	Detail Detail
	// GameMoves leaves its position to the game, which reads [Intent.Velocity] and applies its own physics.
	GameMoves bool
	// HoldPosition has it make way for nobody while it has no order, and stay even in a wall. It can still be given one.
	HoldPosition bool
	// Movement is how it finds and follows routes: zero walks, as seen from above. The definitions make the others.
	Movement Movement
	// Turning gives it a [TurnRate], or makes it a [Vehicle].
	Turning Turning

	resolved bool
}

type (
	agentView      = hidden.View[*agentMachinery]
	agentMachinery Agent
)

// Resolve fills in the default radius and speed, for a grid's tile size. The AI calls it as an agent joins.
func (a *agentMachinery) Resolve(tileSize float64) {
	a.Radius = cmp.Or(a.Radius, 0.4*tileSize)
	if !a.resolved {
		a.Speed, a.resolved = cmp.Or(a.Speed, 4*tileSize), true
	}
}

// Resolved reports whether the Radius and the Speed are the real ones.
func (a *agentMachinery) Resolved() bool { return a.resolved && a.Radius != 0 }

// Movement is a way of moving that the game has defined, such as jumping in side view, stepping by turns, or flying.
type Movement uint8

// Detail is a level of detail.
type Detail uint8

// The levels. Reduced is the first that the Config lists, Reduced+1 the second, and so on.
const (
	Full Detail = iota + 1
	Reduced
)

// Intent is an agent's gamepad. A tree, a route and a player all steer by filling it, and it holds its values
// until they are changed.
type Intent struct {
	// Move is where to walk, as a share of top speed. A longer vector than 1 counts as 1.
	Move geom.Vec
	// Aim is where to face. If it is zero, the agent faces as its host says, or else along Move.
	Aim geom.Vec
	// Velocity is the answer: Move, bent round walls and other agents, per second. It is written each frame.
	Velocity geom.Vec
	// Buttons are the game's to define.
	Buttons uint64
}
