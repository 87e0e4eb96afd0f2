package saved

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
)

// Route is an order and how far it has come.
type Route struct {
	Progress uint8
	// Ticket tells the order from others, for the node or the squad that gave it.
	Ticket uint32
	Order  Order
	Tour   Tour
	// Queue is the orders that follow it.
	Queue []Errand
	// Short says that it leads only as near as it can to its goal.
	Short bool
	// Link is that of its last leap.
	Link uint32
	// Coast is the seconds for which one that has arrived keeps going.
	Coast float32
	// Failure is nil unless it has failed.
	Failure *RouteFailure
	// Path is nil unless it is moving along one that needs no search or field.
	Path *Path
}

// RouteFailure is a nav.Failure.
type RouteFailure struct {
	Cause   uint8
	Blocker entity.ID
	X, Y    int
}

// Order is a nav.Order.
type Order struct {
	Goal                        geom.Vec
	Target                      entity.ID
	Within, Pace, Coast, Detour float64
	Partial, Wait               bool
	By, Fight                   uint8
}

// Errand is an order that has yet to begin.
type Errand struct {
	Order Order
	// Tours says that the Tour stands for the order's goal, even if it has no stops.
	Tours bool
	Tour  Tour
}

// Tour is a nav.Tour, and the stop that the agent is bound for. It has no stops for any other order.
type Tour struct {
	Stops       []geom.Vec
	Repeat      uint8
	FromNearest bool
	Stop        int
	Returning   bool
	// Either says that any one stop will do. Stop is then -1 until it is known which.
	Either bool
}

// Path is a way that has been found. Its points are in tile space.
type Path struct {
	Corners []Corner
	// Next is the corner that the agent is bound for, or past the last for the end.
	Next int
	// End is where it leads, and Planned where the goal was when it was sought.
	End, Planned geom.Vec
}

// Corner is a waypoint, and the leg that leads to it.
type Corner struct {
	X, Y   int
	ByLink bool
	// Toll is what the leg cost over its length when it was found.
	Toll float32
	// Offset says that the waypoint is on the tile's +X+Y corner, and not on its centre.
	Offset bool
}

// Ring is an agent's part in surrounding another.
type Ring struct {
	Target   entity.ID
	Ticket   uint32
	Distance float64
	// Since is the frame in which it came near, or 0.
	Since int
	// Placed says that it has the place at Offset, and Stationed that it stands there. Otherwise any Offset is in an outer ring.
	Placed, Stationed bool
	Offset            geom.Vec
}

// Squad is a components.Squad and its progress.
type Squad struct {
	Formation Formation
	Facing    geom.Vec
	Pace      float64
	Apart     bool

	// Members are in the order of their places, unless Shuffled. If Led, the head is the first.
	Members       []Member
	Led, Shuffled bool

	Order    SquadOrder
	Ticket   uint32
	Progress uint8
	// Fresh says that the order has yet to be begun, and ByTree that a node gave it.
	Fresh, ByTree bool
	// Stage is resting, forming, trailing, seeking, marching, surrounding or ferrying.
	Stage           string
	Anchor, Heading geom.Vec
	Idle            float64
	Crossing        Crossing
}

// Formation is a group.Formation.
type Formation struct {
	Shape   uint8
	Spacing float64
	Chain   bool
	Custom  []Slot
}

// Slot is a place of a custom formation.
type Slot struct {
	At      geom.Vec
	Follows int
}

// Member is one of a squad.
type Member struct {
	Who   entity.ID
	Place geom.Vec
	// Ticket is that of the last order that the squad gave its route, and Sent says that it has yet to end.
	Ticket       uint32
	Sent, Failed bool
	Tries        uint8
	// Leg is waiting, called, aboard, landed or stranded.
	Leg string
}

// SquadOrder is what a squad has been told.
type SquadOrder struct {
	// Verb is halt, go, surround or ferry.
	Verb     string
	Goal     geom.Vec
	Other    entity.ID
	Distance float64
	Capacity int
}

// Crossing is a ferrying squad's use of its vehicle.
type Crossing struct {
	Order SquadOrder
	// Phase is hailing, finding drop-off, finding pick-up, plotting, sailing, boarding, unloading or pausing.
	Phase              string
	PickUp, DropOff    Landing
	Outward, Abandoned bool
	Ticket             uint32
	Failures, Refuges  int
	Dangers            []geom.Vec
}

// Landing is where a vehicle stops, and where its riders get on or off.
type Landing struct{ Berth, Quay geom.Vec }

// Evacuation is a vehicle putting ashore passengers who have no squad.
type Evacuation struct {
	Vehicle    entity.ID
	Passengers []entity.ID
	Landings   []Landing
	Ticket     uint32
	Sent       bool
}

// Convoy is units that have been sent to a place together.
type Convoy struct {
	Goal  geom.Vec
	Spots []Spot
	// Reach is how far from the goal the spots' bodies extend.
	Reach float64
	// Laid says that the spots have been chosen, and Trading that their holders may exchange them.
	Laid, Trading bool
}

// Spot is a place at a convoy's goal, and its holder.
type Spot struct {
	At geom.Vec
	// Size is the same for spots whose holders can exchange them.
	Size   int
	Who    entity.ID
	Ticket uint32
	// Alone says that the holder's route leads to it, whether or not it is in sight.
	Alone bool
}
