package heist

import (
	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// Outcome is how the heist has ended.
type Outcome int

// The outcomes.
const (
	Playing Outcome = iota
	Escaped
	Caught
)

// ThiefData is how the player is getting on.
type ThiefData struct {
	HasLoot bool
	Spotted int // how many times
	Outcome Outcome
	Keys    noumiso.Intent // what the person at the keyboard is holding
}

// DoorData is the vault's door.
type DoorData struct {
	At   gmath.Vec
	Open bool
	Link nav.LinkID // by which guards go through it while it is shut
}

// RippleData shows a noise for a moment.
type RippleData struct {
	At     gmath.Vec
	Radius float64
	Made   float64 // in game time
}

// The game's own components. Those of the AI are in package donburiai.
var (
	Thief   = donburi.NewComponentType[ThiefData]()
	Door    = donburi.NewComponentType[DoorData]()
	Ripple  = donburi.NewComponentType[RippleData]()
	Guard   = donburi.NewTag("Guard")
	Recruit = donburi.NewTag("Recruit")
)
