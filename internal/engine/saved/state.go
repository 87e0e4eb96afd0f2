// Package saved is lasting state: what a player would miss, as plain data that knows no engine's layout.
//
// A snapshot file holds a [State] in encoding/gob, which goes by the names of fields. So a field may be added, if its
// zero value means what older files do, but never renamed or given another meaning. A number that stands for one of the
// library's public constants has the value that it had in version 1.
//
// Keys, trees, nodes and domains are listed once with their names, and referred to by their index in those lists.
package saved

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/entity"
)

// State is all the lasting state of one AI.
type State struct {
	Seed    uint64
	Frame   int
	Seconds float64
	// Step is the game time in the last frame, and Unseen that since the game could last move its agents.
	Step, Unseen float64
	Counters     []Counter

	Keys    []Key
	Trees   []Tree
	Domains []Domain
	// Senses names the game's own, from the bit sensors.FirstCustom up.
	Senses []string

	// Level is the map before any edit made in play. It is nil if that is not known.
	Level *Map
	Map   Map
	// GridMoved says that the game has slid or resized the map, so that it is no longer that of any level. Level is then blank.
	GridMoved bool

	// Serial is the last serial number that was given out, and Free the slots that no agent has.
	Serial uint64
	Free   []int
	// Agents are in the order of joining.
	Agents []Agent

	Stores      []Store
	Relations   []Relation
	Stimuli     []Stimulus
	Focus       []geom.Vec
	Evacuations []Evacuation
	Convoys     []Convoy
	Hunts       []Hunt
	Kept        []Kept

	// Questions are those that the game has asked for later and not collected, and LastTicket the last that it was given.
	Questions  []Question
	LastTicket uint64
}

// Question is a systems.Question, with the name of its tree.
type Question struct {
	Ticket     uint64
	Tree       string
	At, Facing geom.Vec
	Body       Body
	Board      *Board
}

// Counter is a field of systems.Counters.
type Counter struct {
	Name  string
	Value int
}

// Kept is the bytes that some state of the game's own has written.
type Kept struct {
	Name string
	Data []byte
}

// Key is a key of the blackboards.
type Key struct {
	Name string
	// Type and Scope are as their String methods give them.
	Type, Scope string
	Choices     []string
}

// Value is a key that is set.
type Value struct {
	Key int
	// Word is 0 or 1, an integer, the bits of a float, a handle, the hash of a name, or the count of an event.
	// Second is the bits of a vector's Y.
	Word, Second uint64
	Points       []geom.Vec
}

// Board is an agent's blackboard.
type Board struct {
	Values []Value
	// Changed are the keys that may have changed since its tree was last ticked.
	Changed []int
	// News are those of them that a stimulus has written.
	News []int
}

// WorldStore stands for the world in a Store's Team.
const WorldStore = 256

// Store is the shared keys of a team, or of the world.
type Store struct {
	Team   int
	Values []Value
}

// Relation is how one team regards another, where that is not the usual way.
type Relation struct{ Team, Other, Relation uint8 }

// Stimulus is a sensors.Stimulus on its way.
type Stimulus struct {
	Sense                               uint32
	Source, Target, Teller              entity.ID
	Position, Velocity                  geom.Vec
	Radius, Strength, Importance, Delay float64
	Due                                 clock.Time
}
