package saved

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/entity"
)

// Agent is one agent. A pointer is nil for a part that it lacks.
type Agent struct {
	ID    entity.ID
	Parts uint32
	Rand  uint64

	Position, Velocity, Facing geom.Vec
	// Shift is how far the game has moved it since the last frame began.
	Shift geom.Vec
	// HostFaces says that its host sets its facing, and Aiming that its Intent overrides that.
	HostFaces, Aiming bool
	// Level is its level of detail, of which 0 is full, and Grace the seconds for which it stays at full detail.
	Level int
	Grace float32
	// Points is the action points of one that steps from tile to tile, in 720,720ths.
	Points int64

	Body     Body
	Intent   *Intent
	Board    *Board
	Senses   *Senses
	Thinking *Thinking
	Claim    Claim
	Object   *Object
	Route    *Route
	Flight   *Flight
	Crossing *LinkCrossing
	Query    *Query
	Plan     *Execution
	Squad    *Squad
	Ring     *Ring
	Weapon   *Weapon
}

// Weapon is a components.Weapon, and the fight that its agent is in.
type Weapon struct {
	Reach, Reload, Chase float64
	// Target is one more than the index of its key, or 0.
	Target int
	// Ready is when it can strike again.
	Ready          float64
	Foe, Preferred entity.ID
	InReach        bool
}

// Body is a components.Agent.
type Body struct {
	Radius, Speed, Acceleration, Height, Stealth float64
	TurnRate, TurnRadius, LeastSpeed             float64
	// Tags are the hashes of its words.
	Tags                 []uint64
	Layers               uint16
	RightOfWay, Priority int8
	Class, Team, Detail  uint8
	GameMoves            bool
	HoldPosition         bool
	// Stopped says that a Speed of zero is the real one, and not the default.
	Stopped bool
	// Movement is the name of its way of moving, and is empty for one that walks.
	Movement string
}

// Intent is a components.Intent, and who has filled it.
type Intent struct {
	Move, Aim, Velocity geom.Vec
	Buttons             uint64
	// These are what its tree holds until the next tick.
	HeldButtons                 uint64
	HoldsMove, HoldsAim, Blends bool
	// Steered says that Move is its route's or its squad's.
	Steered bool
}

// Senses is a components.Sensors and its memory.
type Senses struct {
	Sight     Sight
	Touch     Touch
	Hearing   Hearing
	Reports   Reports
	Retention Retention
	Receives  uint32
	// Each of these is one more than the index of a key, or 0.
	Seen, SeenAt, Awareness, GlimpsedAt, HeardAt int

	NextLook, NextReport clock.Time
	Memory               Memory
}

// Sight is as in package sensors.
type Sight struct {
	Range, Cone, Interval, LoseRange, PeripheralCone, PeripheralRange, CloseRange, Notice, Fade float64
	Of                                                                                          uint8
}

// Touch is as in package sensors.
type Touch struct {
	Range float64
	Of    uint8
}

// Hearing is as in package sensors.
type Hearing struct {
	Range, Threshold, Muffling float64
	Of                         uint8
}

// Reports is as in package sensors.
type Reports struct{ Range, Delay, Interval float64 }

// Retention is as in package sensors.
type Retention struct {
	Records        int
	Span, Reaction float64
}

// Memory is what an agent has sensed.
type Memory struct {
	// Waiting have yet to sink in.
	Records, Waiting []Record
	Glimpses         []Glimpse
	Focus            entity.ID
	// Looked and Felt are when sight and touch were last tried.
	Looked, Felt float64
}

// Record is a sensors.Record.
type Record struct {
	Who                entity.ID
	Position, Velocity geom.Vec
	Time, Strength     float64
	Sense              uint32
	InView             bool
	Importance         float32
	// Span is how long it is kept, if that has been prolonged.
	Span float32
	// Relation is how Who was regarded then, or 0 if that is not known.
	Relation uint8
	// Due is when one that waits sinks in.
	Due clock.Time
}

// Glimpse is how aware an agent is of another.
type Glimpse struct {
	Who    entity.ID
	At     geom.Vec
	Level  float64
	InView bool
}

// Claim is an agent's hold on a place of a smart object. Object is zero without one.
type Claim struct {
	Ticket uint32
	Object entity.ID
	Place  int
}

// Object is a smart object. Its users are those who claim it.
type Object struct {
	// Type is empty for a zero component.
	Type     string
	Disabled bool
	ReadyAt  float64
}

// Query is the last answer of an agent's queries.
type Query struct {
	Items []Item
	// Answered says that the items are those of its last query. If that has failed, Fault says why.
	Answered bool
	Fault    uint8
	// Busy says that another is under way.
	Busy bool
	// Hides says that the items were chosen for being out of sight.
	Hides bool
	Claim *ClaimedAnswer
}

// ClaimedAnswer is one that an agent has reserved from its friends.
type ClaimedAnswer struct {
	Item   Item
	Radius float64
	// Attended says that the agent has set off for it, and Away for how many seconds it has been about something else.
	Attended bool
	Away     float64
}

// Item is a queries.Item.
type Item struct {
	At     geom.Vec
	Height float64
	Who    entity.ID
}
