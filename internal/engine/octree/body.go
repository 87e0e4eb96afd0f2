package octree

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// graze is how far a body may reach into what is solid, so that rounding does not shut a way that it just fits.
const graze = 1.0 / 1024

// Body is a flier in its space. Seen from above it is a square.
type Body struct {
	*Space
	half float64 // of its side, less what the space has spread the tops by; under 0.5
}

// Body returns one of a radius for which [Width] gives the space's.
func (s *Space) Body(radius float64) Body {
	return Body{s, min(max(radius-s.offset().X, 4*graze), 0.5) - graze}
}

// Slim returns a body that fits wherever rounding has put b. Fly with it along the paths that were found for b.
func (b Body) Slim() Body { return Body{b.Space, b.half - graze} }

// column returns the nearest one to a point.
func (s *Space) column(p Point) nav.Tile {
	base := &s.levels[0]
	return nav.Tile{X: int(min(max(p.X, 0), float64(base.across-1))), Y: int(min(max(p.Y, 0), float64(base.down-1)))}
}

func (s *Space) top(t nav.Tile) float64 {
	return float64(s.levels[0].high[t.Y*s.levels[0].across+t.X])
}

// holds reports whether a point is on the map by a margin, or beyond an open edge.
func (s *Space) holds(p Point, margin float64) bool {
	base := &s.levels[0]
	if s.grid.Layout().OpenOutside {
		margin = -nav.OutsideReach
	}
	return p.X >= margin && p.Y >= margin && p.X <= float64(base.across)-margin && p.Y <= float64(base.down)-margin
}

// Top returns the least height at which the body fits over a point. It is infinite if there is none.
func (b Body) Top(p Point) float64 {
	if !b.holds(p, b.half) {
		return math.Inf(1)
	}
	reach := Point{X: b.half, Y: b.half}
	lo, hi := b.column(p.Sub(reach)), b.column(p.Add(reach))
	left, right := nav.Tile{X: lo.X, Y: hi.Y}, nav.Tile{X: hi.X, Y: lo.Y}
	if lo.X != hi.X && (b.fenced(lo, fenceX) || b.fenced(left, fenceX)) || lo.Y != hi.Y && (b.fenced(lo, fenceY) || b.fenced(right, fenceY)) {
		return math.Inf(1)
	}
	return max(b.top(lo), b.top(hi), b.top(left), b.top(right))
}

func (s *Space) fenced(t nav.Tile, side uint8) bool {
	return s.fences != nil && s.fences[t.Y*s.levels[0].across+t.X]&side != 0
}

// Fits reports whether the body can be at a point.
func (b Body) Fits(p Point) bool { return p.Z >= b.Top(p)-graze && p.Z <= b.ceiling+graze }

// Settle returns where the body fits that stands for a point: on top of what is there, under the ceiling, and drawn in from
// higher neighbours. It is false if the column has no room.
func (b Body) Settle(p Point) (Point, bool) {
	if !p.IsFinite() || !b.holds(p, 0) {
		return p, false
	}
	t := b.column(p)
	p.Z = min(max(p.Z, b.top(t)), b.ceiling)
	if !b.Fits(p) {
		slack := 0.5 - b.half - graze
		p.X, p.Y = clamp(p.X, float64(t.X)+0.5-slack, float64(t.X)+0.5+slack), clamp(p.Y, float64(t.Y)+0.5-slack, float64(t.Y)+0.5+slack)
	}
	return p, b.Fits(p)
}

func clamp(v, least, most float64) float64 { return min(max(v, least), most) }

// Exit returns a near place where the body fits, for one that is somewhere that it does not.
func (b Body) Exit(p Point) (Point, bool) {
	const farthest = 32
	if !p.IsFinite() {
		return p, false
	}
	if exit, ok := b.Settle(p); ok {
		return exit, true
	}
	t, ok := b.plan.NearestWalkable(p.Flat(), farthest)
	if !ok {
		return p, false
	}
	return b.Settle(Above(b.plan.Center(t), p.Z))
}

// Connects reports whether there is a way between the columns of two points.
func (s *Space) Connects(a, b Point) bool {
	return s.holds(a, 0) && s.holds(b, 0) && s.plan.Layer(nav.Mover{}).Connected(s.column(a), s.column(b))
}

// Clear reports whether the body can fly straight from one point to another.
func (b Body) Clear(from, to Point) bool {
	var visits int
	return b.clear(from, to, &visits)
}

// Spoilt reports whether some leg of a path is not clear. It tests those near the edits since a version of the grid, or for
// 0 all of them.
func (b Body) Spoilt(path []Point, since uint64) bool {
	layer := b.grid.Layer(nav.Mover{Class: nav.Flying})
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		lo := b.column(Point{X: min(from.X, to.X) - 1, Y: min(from.Y, to.Y) - 1})
		hi := b.column(Point{X: max(from.X, to.X) + float64(b.width), Y: max(from.Y, to.Y) + float64(b.width)})
		if layer.Changed(nav.Area{Min: lo, Max: hi}, since) && !b.Clear(from, to) {
			return true
		}
	}
	return false
}

// clear also counts the squares that it has visited.
func (b Body) clear(from, to Point, visits *int) bool {
	if !b.holds(from, b.half) || !b.holds(to, b.half) || !(max(from.Z, to.Z) <= b.ceiling+graze) {
		return false
	}
	by := to.Sub(from)
	w := sweep{Body: b, from: from, by: by, perX: inverse(by.X), perY: inverse(by.Y)}
	lo := b.column(Point{X: min(from.X, to.X) - b.half, Y: min(from.Y, to.Y) - b.half})
	hi := b.column(Point{X: max(from.X, to.X) + b.half, Y: max(from.Y, to.Y) + b.half})
	k := min(bits.Len(uint(max(hi.X-lo.X, hi.Y-lo.Y, 1)-1)), len(b.levels)-1) // at most two squares each way cover it
	free := w.passes(k, nav.Area{Min: nav.Tile{X: lo.X >> k, Y: lo.Y >> k}, Max: nav.Tile{X: hi.X >> k, Y: hi.Y >> k}})
	*visits += w.visits + 2
	return free
}

// inverse is finite, so that no product of it is NaN.
func inverse(v float64) float64 { return clamp(1/v, -1e30, 1e30) }

// sweep is a body on its way along a segment.
type sweep struct {
	Body
	from, by   Point
	perX, perY float64
	visits     int
}

// span returns the shares of the way between which the body overlaps a range of one axis.
func (w *sweep) span(lo, hi int, from, per float64) (enter, leave float64) {
	enter, leave = (float64(lo)-w.half-from)*per, (float64(hi)+w.half-from)*per
	if per < 0 {
		return leave, enter
	}
	return enter, leave
}

// overlap returns the part of the way that is in two spans, or false if there is none.
func overlap(enter, leave, otherEnter, otherLeave float64) (from, to float64, ok bool) {
	from, to = 0, 1
	for _, share := range [2]float64{enter, otherEnter} {
		if share > from {
			from = share
		}
	}
	for _, share := range [2]float64{leave, otherLeave} {
		if share < to {
			to = share
		}
	}
	return from, to, from < to
}

// passes reports whether the body gets by some squares of a level. It looks inside only those whose tops it does not clear.
func (w *sweep) passes(k int, squares nav.Area) bool {
	l := &w.levels[k]
	for y := squares.Min.Y; y <= min(squares.Max.Y, l.down-1); y++ {
		enterY, leaveY := w.span(y<<k, (y+1)<<k, w.from.Y, w.perY)
		for x := squares.Min.X; x <= min(squares.Max.X, l.across-1); x++ {
			enterX, leaveX := w.span(x<<k, (x+1)<<k, w.from.X, w.perX)
			enter, leave, ok := overlap(enterX, leaveX, enterY, leaveY)
			if !ok {
				continue
			}
			w.visits++
			if w.by.Z < 0 {
				enter = leave
			}
			lowest, i := w.from.Z+float64(w.by.Z*enter)+graze, y*l.across+x
			switch {
			case lowest >= float64(l.high[i]):
				if k == 0 && w.fences != nil && w.meetsFence(x, y, w.fences[i]) {
					return false
				}
			case lowest < float64(l.low[i]) || k == 0:
				return false
			case !w.passes(k-1, nav.Area{Min: nav.Tile{X: 2 * x, Y: 2 * y}, Max: nav.Tile{X: 2*x + 1, Y: 2*y + 1}}):
				return false
			}
		}
	}
	return true
}

func (w *sweep) meetsFence(x, y int, sides uint8) bool {
	meets := func(left, top int) bool {
		enterX, leaveX := w.span(left, x+1, w.from.X, w.perX)
		enterY, leaveY := w.span(top, y+1, w.from.Y, w.perY)
		_, _, ok := overlap(enterX, leaveX, enterY, leaveY)
		return ok
	}
	return sides&fenceX != 0 && meets(x+1, y) || sides&fenceY != 0 && meets(x, y+1)
}

// Sees reports whether nothing hides a goal from a point. A goal in a column with no room is seen if the side of that is.
func (s *Space) Sees(from, goal Point) bool {
	const eye, corner = 1.0 / 16, 0.75
	if d := from.Flat().Dist(goal.Flat()); s.top(s.column(goal)) > s.ceiling+graze && d > 0 {
		goal = goal.Towards(from, min(corner/d, 1))
	}
	a, heightA := s.InGame(from.Add(Point{Z: eye}))
	b, heightB := s.InGame(goal.Add(Point{Z: eye}))
	return hidden.Of(s.grid).Inner().VisibleOver(a, heightA, b, heightB)
}
