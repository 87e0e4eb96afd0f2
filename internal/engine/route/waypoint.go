package route

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// Waypoint is a corner of a route.
type Waypoint struct {
	x, y uint16 // a tile, with onCorner in x
	toll toll   // of the leg that leads here, when the path was found; or byLink
}

const (
	byLink   toll = math.MaxUint16
	onCorner      = 1 << 15 // the walker stands on the tile's +X+Y corner
)

func (w Waypoint) tile() nav.Tile { return nav.Tile{X: int(w.x &^ onCorner), Y: int(w.y)} }

// at returns the waypoint in tile space.
func (w Waypoint) at() geom.Vec {
	if w.x&onCorner != 0 {
		return geom.Vec{X: float64(w.x&^onCorner) + 1, Y: float64(w.y) + 1}
	}
	return tilemath.Center(w.tile())
}

func newWaypoint(t nav.Tile, corner bool) Waypoint {
	w := Waypoint{x: uint16(t.X), y: uint16(t.Y)}
	if corner {
		w.x |= onCorner
	}
	return w
}

// toll is what a leg costs over its length, as the high bits of a float32 that is not negative.
type toll uint16

const droppedBits = 15

// tollOf rounds up, so that a leg never seems to have grown dearer.
func tollOf(cost float64) toll {
	return toll((math.Float32bits(float32(clamp(cost, 1e30))) + 1<<droppedBits - 1) >> droppedBits)
}

func (t toll) cost() float32 {
	if t == byLink {
		return 0
	}
	return math.Float32frombits(uint32(t) << droppedBits)
}
