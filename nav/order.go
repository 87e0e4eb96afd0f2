package nav

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
)

// Order says where to go.
//
// # Range
//
// With a Within, the order may end at any place that near which has the goal in sight. That holds for each stop of a tour
// and each of several goals. Places are tried on each tile where the agent can stand, and up to a step from there towards
// the goal. The search first finds the path to the goal, or to the nearest place that can be reached. It goes on to look for
// the cheapest place in range only if that path is a detour, and there is water or the like in range. A crowd shares a flow
// field to all the places of a range of up to 32 tiles. A choice among several goals, and a smart object's test of its
// places, look as far as that.
//
// For a wide body, the corner of a room is 1.41 times the sum of its radius and half a tile away.
//
// A chaser seeks a new path when its target has moved by a quarter of the distance, or to the other side of a wall. A MoveTo
// node that follows an agent or a moving point succeeds only at a moment when that is in range. In a plan, whose next step
// starts a frame later, it allows for the target's velocity.
//
// # Waiting
//
// With Wait, an order that would end [NoPath], or [Stuck] behind other bodies or at a link that shuts, is [Waiting] instead,
// and its [Failure] says for what. The agent stands as an idle one does, with no time limit. It tries again within a quarter
// of a second of an edit to passability, costs or links, a move of its goal, a teleport, or a change of its size or class.
// Behind bodies, it tries again when the blocker has left, and every 5 seconds.
//
// A node whose order has found no path gives the same result at once if it is started again, with no search and no event.
// That lasts until the grid is edited, the agent or its goal moves, or a second has passed.
//
// # Queued orders
//
// Each queued order has its own event, and the next begins in the same frame, even after a failure. So the route stays
// active until the last has ended. Stopping the route, an order that is not queued and a tree's order all drop the queue. A
// node fails if a queued order follows its own, as it does if any order replaces that.
//
// # Detours
//
// An order with a Detour always searches, and searches again if an agent comes to stand on the leg that it is walking. It
// does not steer round congestion.
type Order struct {
	// Goal is the place, in the game's units.
	Goal geom.Vec
	// Target is an agent to follow instead, if it is not zero.
	Target entity.ID
	// Within is how near the goal is near enough, with the goal in sight: see [Range]. The goal itself may be solid or
	// cut off. A quarter of a tile or less asks for no range: a walker that is too wide to stand on the goal then goes to
	// the nearest place beside it. With more, a walker that arrives farther off than Within has always fallen short: see
	// components.Route.FellShort. A wide one does so if it can stand no nearer than that, but within Within plus its radius,
	// or as near as the corner of a room would let it. Otherwise the order fails with [TooWide], unless it is Partial.
	// With a Target, a walker that asks for no range arrives when their bodies touch, and a range must exceed the sum
	// of their radii.
	Within float64
	// Pace is the share of top speed to use, up to 1. Zero means 1.
	Pace float64
	// Coast is for how many seconds, up to 1, the walker keeps going after it has arrived, unless it is given
	// another order. It bridges the frames that it takes to choose the next goal.
	Coast float64
	// Detour, if above 0, goes round the tiles that units hold: it is how many tiles of walking it is worth to miss
	// one. Above [MaxLinkCost] it never crosses any. Such an order is searched for exactly, whatever By says.
	Detour float64
	// Partial goes as near as it can to a goal that it cannot reach, and arrives there: see components.Route.FellShort.
	Partial bool
	// Wait keeps the order, as Waiting, where it would end NoPath or be Stuck behind other bodies. It goes on when a way
	// opens. With Partial, it waits as near as it can get. It still fails if its Target is gone. One that is TooWide
	// keeps about two tiles from narrow floor, if there is room nearby, so that it does not block a gap that others fit.
	Wait bool
	// Queued puts the order after those that the agent has, as a shift-click does. Otherwise it replaces them all.
	Queued bool
	// By is how to find the way.
	By Way
	// Fight is what an armed agent does about enemies. Zero passes them by.
	Fight Fight
}

// Fight is what an order has an agent do about enemies. The AI's Arm gives it the weapon.
//
// An attack-move keeps its spot in a selection, its tour and its queued orders. Once it has arrived it guards the goal, and
// comes back after each fight. If other bodies hold it up, it waits for them and is never [Stuck]. Friends can push past an
// agent that is fighting, but not one that holds. While an agent fights or holds, its route is [Waiting] with the cause
// [Engaged] or [Holding]. An order to attack a Target, which may be a friend, ends with [TargetGone] once that is removed.
type Fight uint8

const (
	// Ignore fights nobody until the order has ended.
	Ignore Fight = iota
	// Attack is an attack-move. The agent turns aside for the enemies that it senses on its way or at its goal, and
	// then goes on. With a Target it fights only that, and ends as a follower does when that is gone. It is
	// always Partial, so its goal may be a building.
	Attack
	// Hold has it stay where it is, whatever the goal, until it is given another order. It makes way for nobody, and
	// strikes what comes in reach.
	Hold
)

// Way is how a route finds its path, when a straight line will not do.
//
// A route keeps to the tiles of its agent's class, pays that class's costs, and avoids gaps that are too narrow for its
// radius. It follows a change of class or radius within 0.3 s. On a four-way grid it keeps to rows and columns. Without a
// range, an unreachable goal is known at once. A goal within 48 tiles needs no search if the straight line is clear, and no
// expensive tile or link could make another path cheaper.
//
// # Long searches
//
// Searches run in four tiers. Each has first call on the budget of those after it, and the first on that of flow fields too.
// After the first tier, nearer goals go first.
//
//   - Short searches are for goals within 128 tiles. One that takes over 12,000 work units begins again in the next tier.
//   - Long searches are for the rest. After 40,000 units, an order [ByAuto] settles for a draft, and any other moves down.
//   - Unbounded searches find the cheapest path, for [BySearch], a Detour or several goals.
//   - The last tier finds the cheapest path for an agent that is walking a draft.
//
// A draft comes from a search with [Request.Haste]. It is within a few per cent of the cheapest path among scattered mud,
// but may cross a swamp that is hundreds of tiles wide, or miss a distant road. The agent changes to the cheapest path when
// that has been found, so it loses at most twice what it has walked by then. It keeps its draft if edits keep restarting
// that search. A squad's march is drafted in the same way.
//
// A path of 128 tiles or more is kept for 120 frames after its last use. An order ByAuto whose ends lie beside such a path
// searches only for how to join and leave it. If they lie more than 1/72 of its length aside, the result is a draft.
//
// # Flow fields
//
// A field is for one class and size. It grows from its goals only as far as its agents stand, and they wait until it has
// reached them. They then walk straight at a point up to 20 tiles along it, and one that is pushed aside needs no new path.
// Agents that chase one target share a field to where that has lately been.
//
// ByAuto makes a field once enough agents have asked for one goal with no lull of 120 frames, and all that ask later get it.
// By default that is 16 agents, or one for each 4 tiles of the distance if that is more. Agents that are 256 tiles or more
// from the goal and near each other then count as one, and share a path unless the field has reached them.
//
// A field takes 8 bytes a tile, in sectors of 32×32 tiles, and there are at most 256 fields. At the end of each frame, the
// least recently used are dropped until the rest fit in the memory limit. Their agents search for the rest of their orders,
// and with several goals take the nearest reachable one in a straight line. Memory for a few small fields is made ahead.
// Beyond that, fields allocate when they reach a new peak.
//
// A snapshot holds which fields there are and how far each has grown, so a rollback costs about as much as the work that it
// undoes. A field that has been dropped meanwhile is built again within the call. After a patch, fields begin again.
//
// # Edits
//
// In the frame after an edit, a route seeks a new path if the rest of its own is blocked, costs more or has lost a link, and
// walks on meanwhile. Counters.Reroutes counts those. Other routes keep their paths, even if a better one has opened. Fields
// are repaired within the budget and then equal new ones, so their agents do take a path that has opened. An agent that a
// field turns round for the second time, as at a gate that opens and shuts, searches instead and keeps to that path. A field
// that has been idle for 60 frames is dropped rather than repaired.
//
// # Congestion
//
// When about eight agents are held up on one path, they get a local field for the next 56 tiles, which is called a stream.
// In it, slow agents make tiles expensive, and agents that stand firm are walls. It is renewed twice a second within the
// budget, until the crowd flows freely. Agents of one team, class and size share a stream while they share a path, whatever
// their goals. The AI's Queues().Traffic says what streams cost. Streams and signals allocate only when they reach a new
// peak.
//
// A narrow place gets a signal when agents have been held up in it, or when a crowd comes to one that is under eight bodies
// and eight tiles wide. One direction at a time is green. Agents that would go the other way wait beside a lane, and any
// that are inside back out, or into a side door. The light changes when it has let in its share, or after 4 seconds plus
// twice the time that it takes to walk through. A higher RightOfWay has the green for as long as it wants it. Where two can
// pass with room to spare, a few agents do not wait for a crowd. A passage may bend, and have up to 24 doors and 4,096
// tiles. In a maze with no main path, or once 128 signals are in use, agents that meet back out one by one, which is much
// slower.
//
// An agent that is held up arrives once it touches one that has arrived at the same goal, unless that is a stop of a tour.
// Chasers pack round a target that has stopped in the same way, but those out of range stand still, stay [Moving], and close
// in when there is room.
type Way uint8

const (
	// ByAuto shares a flow field if many have the same goal, and otherwise is BySearch.
	ByAuto Way = iota
	// BySearch finds the cheapest path.
	BySearch
	// ByZones finds a nearly shortest path, several times faster over a long way. It gives way to BySearch
	// on a four-way grid, and for a class that has tile costs.
	ByZones
	// ByField follows a flow field, however few share it.
	ByField
)

// String returns the name that a tree file uses.
func (w Way) String() string {
	return [...]string{"auto", "search", "zones", "field", "invalid"}[min(w, ByField+1)]
}

// Repeat is what a [Tour] does at its last stop.
type Repeat uint8

const (
	// Once arrives there.
	Once Repeat = iota
	// Loop goes on to the first stop.
	Loop
	// BackAndForth turns round at each end.
	BackAndForth
)

// String returns the name that a tree file uses.
func (r Repeat) String() string {
	return [...]string{"once", "loop", "back_and_forth", "invalid"}[min(r, BackAndForth+1)]
}

// Tour is a fixed list of places to visit. The walker finds its way from each to the next without pausing.
//
// With [Loop] or [BackAndForth] it never ends, unless a stop cannot be reached.
type Tour struct {
	// Stops are in the game's units. If there are none, or one cannot be reached, the route ends with NoPath.
	Stops  []geom.Vec
	Repeat Repeat
	// FromNearest begins at the stop nearest the walker, as the crow flies, rather than at the first.
	FromNearest bool
}

// Progress is how a route is going.
type Progress uint8

const (
	// Idle has no order.
	Idle Progress = iota
	// Planning waits for a path.
	Planning
	// Moving follows a path.
	Moving
	// Arrived has reached its goal.
	Arrived
	// NoPath cannot reach its goal: that is gone, no place in range of it can be reached, or the walker is off the grid.
	NoPath
	// Stuck has given up after making no headway, and finding no way round: see [Safety].
	Stuck
	// Waiting has no way for now, and stands until there is one: see [Order.Wait].
	Waiting
)

// String returns the progress in lower-case words.
func (p Progress) String() string {
	return [...]string{"idle", "planning", "moving", "arrived", "no path", "stuck", "waiting", "invalid"}[min(p, Waiting+1)]
}

// Active reports whether the route is Planning, Moving or Waiting.
func (p Progress) Active() bool { return p == Planning || p == Moving || p == Waiting }

// Safety is what a walker does when it makes no headway: it seeks a new path, and in the end gives up or warps.
//
// It first steps round what is in its way. If that is an agent that stands firm, it looks for a way round nearby, and then
// over as many as 262,144 tiles. If it is in a queue, it waits, and in one that does not move the sides take turns to stand
// back and be pushed aside.
//
// Waiting for a path, at a signal or in a queue that drains uses up no tries. In a queue that does not move it has four
// times as many, and in a crowd or at a signal twenty times. A warp is reported as a Leapt event, and a Stuck event has the
// blocker as its Other. An order that is Partial arrives where it would be [Blocked].
type Safety struct {
	// Patience is how many seconds without headway end a try. Zero means 1.5, and +Inf turns the net off.
	Patience float64
	// Tries is how many paths in a row it tries, up to 60. Zero means 3. In a queue it has many more.
	Tries int
	// Warp makes it jump to its next corner, or the goal, rather than end Stuck.
	Warp bool
}
