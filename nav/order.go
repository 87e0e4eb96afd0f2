package nav

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
)

// Order says where to go.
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
	// opens. With Partial, it waits as near as it can get. It still fails if its Target is gone.
	Wait bool
	// Queued puts the order after those that the agent has, as a shift-click does. Otherwise it replaces them all.
	Queued bool
	// By is how to find the way.
	By Way
	// Fight is what an armed agent does about enemies. Zero passes them by.
	Fight Fight
}

// Fight is what an order has an agent do about enemies. The AI's Arm gives it the weapon.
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

func (r Repeat) String() string {
	return [...]string{"once", "loop", "back_and_forth", "invalid"}[min(r, BackAndForth+1)]
}

// Tour is a fixed list of places to visit. The walker finds its way from each to the next without pausing.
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

func (p Progress) String() string {
	return [...]string{"idle", "planning", "moving", "arrived", "no path", "stuck", "waiting", "invalid"}[min(p, Waiting+1)]
}

// Active reports whether the route is Planning, Moving or Waiting.
func (p Progress) Active() bool { return p == Planning || p == Moving || p == Waiting }

// Safety is what a walker does when it makes no headway: it seeks a new path, and in the end gives up or warps.
type Safety struct {
	// Patience is how many seconds without headway end a try. Zero means 1.5, and +Inf turns the net off.
	Patience float64
	// Tries is how many paths in a row it tries, up to 60. Zero means 3. In a queue it has many more.
	Tries int
	// Warp makes it jump to its next corner, or the goal, rather than end Stuck.
	Warp bool
}
