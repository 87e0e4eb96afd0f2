package stream

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
)

// Body is an agent as a stream sees it.
type Body struct {
	At     geom.Vec
	Radius float64
	// Lag is how far it falls short of the speed that it wants, from 0 to 1. It is 1 for one that stands.
	Lag float64
	// Stands says that it has no order, and Firm that it will not make way either.
	Stands, Firm bool
}

// Crowd tells a build who is on the ground. Builders of different numbers may call it at once.
type Crowd interface {
	// AppendBodies appends at least those who overlap a disc, and are in the way of walkers of a kind.
	AppendBodies(dst []Body, builder int, center geom.Vec, radius float64, kind *Kind) []Body
	// TileOf returns the tile of a layer that stands for an agent, which need not be open.
	TileOf(e entity.ID, layer *nav.Layer) nav.Tile
}

const (
	// crowding is what a tile costs for each body of the usual size that stands on it, over and above its length.
	crowding    = 4
	usualRadius = 0.4
	// blur is how far beyond its rim a body's lag is spread.
	blur = 2
	// One who stands counts for this Lag, since it will make way. Those who need a stream of their own have found otherwise.
	idling, wedged = 0.3, 8
)

// Spread returns how far from its centre a body adds to the cost of the ground.
func (b *Body) Spread() float64 { return b.Radius + blur }

// Congestion returns what a body adds to the cost of a tile whose centre is at a point.
func (b *Body) Congestion(p geom.Vec) float64 {
	return float64(b.peak() * b.tent(p.X-b.At.X) * b.tent(p.Y-b.At.Y))
}

func (b *Body) peak() float64 {
	size := b.Radius / (usualRadius * b.Spread())
	return float64(crowding * b.Lag * size * size)
}

func (b *Body) tent(distance float64) float64 { return max(1-math.Abs(distance)/b.Spread(), 0) }

// load reads a sheet's ground and the bodies on it.
func (b *builder) load(s *sheet) {
	kind, corner, old := &b.stream.Kind, tilemath.Unpack(s.key), b.stream.page(s.key)
	uniform := kind.Layer.Uniform()
	for y := range side {
		open := kind.Layer.Run(nav.Tile{X: corner.X, Y: corner.Y + y})
		for x := range side {
			i := y*side + x
			s.time[i], s.cost[i] = far, 1
			var was Cell
			if old != nil {
				was = old[i]
			}
			s.cells[i] = ground(open>>x&1 != 0, was)
			if !uniform && s.cells[i].flags&wall == 0 {
				s.cost[i] = float32(kind.Layer.Cost(nav.Tile{X: corner.X + x, Y: corner.Y + y}))
			}
		}
	}
	for _, t := range b.wanted {
		if keyOf(t) == s.key {
			s.cells[within(t)].flags |= wanted
		}
	}
	// The origin is where a walker stands on the first tile.
	origin := geom.Vec{X: float64(corner.X) + 0.5 + kind.Layer.Offset(), Y: float64(corner.Y) + 0.5 + kind.Layer.Offset()}
	const half = (side - 1) / 2.
	reach := half*math.Sqrt2 + max(blur, float64(kind.Weight.Radius)+0.5)
	standing := idling
	if kind.Scope != Shared {
		standing = wedged
	}
	b.bodies = b.set.crowd.AppendBodies(b.bodies[:0], b.index, origin.Add(geom.Vec{X: half, Y: half}), reach, kind)
	for i := range b.bodies {
		body := &b.bodies[i]
		body.At = body.At.Sub(origin)
		if body.Stands {
			body.Lag = standing
		}
		if body.Firm {
			s.cover(kind.Layer, origin, body.At, body.Radius+float64(kind.Weight.Radius))
		} else {
			b.congested = s.congest(body) || b.congested
		}
	}
	b.work += pageWork + bodyWork*len(b.bodies)
}

// ground returns a tile's cell before the build has reached it, given the one from the last build. A tile that has lately
// been shut stays a wall, or a gate would draw the crowd to and fro. A wall's steps are the builds for which it does.
func ground(open bool, was Cell) Cell {
	const builds = 16
	switch left := max(was.steps, 1) - 1; {
	case !open && was.flags&(reached|reopened) != 0:
		return Cell{flags: wall, steps: builds}
	case was.flags&wall == 0 || left == 0:
		if open {
			return Cell{}
		}
		return Cell{flags: wall}
	case open:
		return Cell{flags: wall | reopened, steps: left}
	default:
		return Cell{flags: wall, steps: left}
	}
}

// span returns the columns or rows of a sheet that are within some distance of a coordinate.
func span(middle, reach float64) (first, last int) {
	return max(int(math.Ceil(middle-reach)), 0), min(int(math.Floor(middle+reach)), side-1)
}

// congest adds a body's congestion, and reports whether it has any.
func (s *sheet) congest(b *Body) bool {
	left, right := span(b.At.X, b.Spread())
	top, bottom := span(b.At.Y, b.Spread())
	var columns [side]float32
	for x := left; x <= right; x++ {
		columns[x] = float32(b.tent(float64(x) - b.At.X))
	}
	peak := b.peak()
	for y := top; y <= bottom; y++ {
		row := float32(peak * b.tent(float64(y)-b.At.Y))
		for x := left; x <= right; x++ {
			s.cost[y*side+x] += float32(row * columns[x])
		}
	}
	return left <= right && top <= bottom
}

// cover marks the tiles that a firm body keeps a walker from. It adds enough that a gap which is too narrow for the walker
// cannot fall between two tiles. The body is at a point that is measured from the sheet's origin.
func (s *sheet) cover(layer *nav.Layer, origin, at geom.Vec, radii float64) {
	limit := float64(radii*radii) + 0.25
	left, right := span(at.X, math.Sqrt(limit))
	top, bottom := span(at.Y, math.Sqrt(limit))
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if p := (geom.Vec{X: float64(x), Y: float64(y)}); at.Sub(p).LenSq() < limit && !layer.Crosses(origin.Add(p), origin.Add(at), 0) {
				s.cells[y*side+x].flags |= firm
			}
		}
	}
}
