package components

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Agent is who an agent is and how large. Changes take effect within a frame.
//
// Once an agent has joined, its Radius and Speed show their real values, so that a game can scale them. An Agent that is
// written whole has its zeros filled in again.
type Agent struct {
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
	// HoldPosition has it make way for nobody while it has no order. It can still be given one.
	HoldPosition bool
	// Movement is how it finds and follows routes: zero walks, as seen from above. The definitions make the others.
	Movement Movement
	// Turning gives it a [TurnRate], or makes it a [Vehicle].
	Turning Turning

	resolved bool
}

// Resolve fills in the default radius and speed, for a grid's tile size. The AI calls it as an agent joins.
func (a *Agent) Resolve(tileSize float64) {
	a.Radius = cmp.Or(a.Radius, 0.4*tileSize)
	if !a.resolved {
		a.Speed, a.resolved = cmp.Or(a.Speed, 4*tileSize), true
	}
}

// Resolved reports whether the Radius and the Speed are the real ones.
func (a *Agent) Resolved() bool { return a.resolved && a.Radius != 0 }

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
