package nav

import "github.com/noumiso/noumiso/geom"

// SideView describes a box that runs and jumps among a grid's tiles, with gravity along +Y. Lengths are in the game's
// units, and times in seconds. Gravity and one of JumpHeight and JumpSpeed must be given.
type SideView struct {
	// Width and Height are those of the box, from 0.1 to 16 tiles. Zero means 0.75 and 0.9 of a tile.
	Width, Height float64
	// Offset leads from the agent's position to the middle of the box. For a position at the top left corner, it is
	// half the size.
	Offset geom.Vec

	// Speed is how fast it runs, on the ground and in the air, up to 100 tiles a second. Zero means 6 tiles.
	Speed float64
	// Acceleration is how quickly it gains and loses that speed, which may take up to 2 seconds. Zero means at once.
	Acceleration float64

	// Gravity is the acceleration downwards. A jump must take from 0.05 to 5 seconds to reach its top.
	Gravity float64
	// FallGravity takes its place on the way down. Zero means the same.
	FallGravity float64
	// MaxFallSpeed is the fastest that it falls. Zero means 100 tiles a second.
	MaxFallSpeed float64
	// MaxDrop is the farthest down that a route may fall or jump. Zero means 256 tiles, which is the most.
	MaxDrop float64

	// JumpHeight is how far a full jump rises, from 0.1 to 24 tiles. JumpSpeed is its speed as it leaves the ground.
	JumpHeight, JumpSpeed float64
	// JumpCut is the share of its upward speed that it loses when the button is let go, from 0 to 1.
	// Zero means that every jump is a full one.
	JumpCut float64

	// ClimbSpeed is how fast it climbs a [Ladder]. Zero means half its Speed, and with a negative one it cannot climb.
	ClimbSpeed float64
	// NoDrop says that it cannot drop through a [Platform].
	NoDrop bool

	// JumpButton is the bit of an Intent's Buttons that is held to jump. Zero means 1.
	JumpButton uint64
	// DropButtons are held as well as down to drop through a platform. For "down and jump", give the JumpButton.
	DropButtons uint64

	// Class decides which tiles are solid, and what they cost.
	Class Class
}

// Pose is how a side-view agent's body is, for drawing and animating it.
type Pose struct {
	// Box is where the body is.
	Box  geom.Rect
	Gait Gait
}

// Gait is what a side-view body is doing.
type Gait uint8

// The gaits. A body is Jumping while it rises, whatever has thrown it, and Climbing while it holds a ladder.
const (
	Standing Gait = iota
	Running
	Jumping
	Falling
	Climbing
)

func (g Gait) String() string {
	return [...]string{"standing", "running", "jumping", "falling", "climbing", "invalid"}[min(g, Climbing+1)]
}
